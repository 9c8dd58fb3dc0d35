"""Tags and emphasis, which pages, Markdown, text and cells may all hold."""
