"""Find sheets in folders, and write folders so that nothing is lost."""
