// Talk to the server, and get each page's frames and each record when it comes into view.

const says = (key) => byId(`says-${key}`).innerHTML;

// What the server would not do; its message is HTML.
class Refusal extends Error {}

async function ask(action, body = {}) {
  const address = `${action}?version=${byId("items").dataset.version}`;
  const response = await fetch(address, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Refusal(says("unreachable"));
  });
  if (response.ok) return response.json();
  const text = await response.text();
  if (text.startsWith('<p class="refusal"')) throw new Refusal(text);
  throw new Refusal(says(response.status === 409 ? "outdated" : "refused"));
}

function tell(html) {
  byId("status").innerHTML = html;
}

window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  tell(event.reason.message);
});

const arrivals = new WeakMap();

function load(holders) {
  const fresh = holders.filter((holder) => !arrivals.has(holder));
  if (fresh.length) {
    const arrival = ask("load", fresh.map((holder) => holder.dataset.load)).then(
      (parts) => {
        for (const holder of fresh) holder.innerHTML = parts[holder.dataset.load];
        document.dispatchEvent(new Event("arrived"));
      },
      // A correction may have replaced the page since these were asked for.
      (error) => {
        for (const holder of fresh) arrivals.delete(holder);
        if (fresh[0].isConnected && !document.body.matches(".busy")) throw error;
      },
    );
    for (const holder of fresh) arrivals.set(holder, arrival);
  }
  return Promise.all(holders.map((holder) => arrivals.get(holder)));
}

loaded = (elements) => load(elements.flatMap((element) => (element ? all("[data-load]", element) : [])));

// A page shows its text until its picture has come.
for (const picture of all(".leaf > img")) {
  const show = () => picture.parentElement.classList.add("drawn");
  if (picture.naturalWidth) show();
  else picture.addEventListener("load", show);
}

let watchers = [];

function watchPanes() {
  for (const watcher of watchers) watcher.disconnect();
  watchers = ["source", "records"].map(byId).map((root) => {
    const inView = (entries) => entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
    const watcher = new IntersectionObserver((entries) => load(inView(entries)), { root, rootMargin: "60% 0px" });
    for (const holder of all("[data-load]", root)) watcher.observe(holder);
    return watcher;
  });
}

// Show a new state of the page where the reader is. Pictures stay, so that nothing flickers.
function replacePage(html) {
  const next = new DOMParser().parseFromString(html, "text/html");
  const source = byId("source");
  const scrolled = [source, byId("records")].map((pane) => [pane.id, pane.scrollTop, pane.scrollLeft]);
  const drawer = document.querySelector(".drawer:not([hidden])")?.id;
  for (const id of ["about", "saving", "tours", "items"]) byId(id).replaceWith(next.getElementById(id));
  if (source.matches(".pages")) for (const old of all(".overlay", source)) old.replaceWith(old.cloneNode());
  else source.replaceChildren(...next.getElementById("source").childNodes);
  if (drawer && byId(drawer)) openDrawer(drawer);
  for (const [id, top, left] of scrolled) byId(id).scrollTo(left, top);
  current = null;
  index();
  watchPanes();
}

watchPanes();
