// Every page works without this file. It adds copying, odds before the roll, drafts and live updates.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  setTimeout(() => (box.textContent = ""), 2500);
}

async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    toast("Copied");
  } catch {
    // Browsers offer the clipboard only on HTTPS and on this machine.
    box.hidden = false;
    box.select();
    toast("Copy the selected text");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target.nextElementSibling);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.submit();
});

function localTimes() {
  for (const time of all("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function loadAdvice() {
  for (const box of all("[data-load]")) {
    const url = box.dataset.load;
    delete box.dataset.load;
    fetch(url).then(async (reply) => reply.ok && (box.innerHTML = await reply.text()));
  }
}

// A draft outlives the page, until the post that holds it has been made.
function keepDrafts(boxes) {
  const address = new URL(location);
  for (const box of boxes) {
    const key = `${box.name} ${box.dataset.draft}`;
    const save = () => localStorage.setItem(key, box.value);
    if (!address.searchParams.has("sent") && !document.querySelector(".answer")) {
      box.value ||= localStorage.getItem(key) ?? "";
    }
    if (box.value) box.closest("details")?.setAttribute("open", "");
    box.addEventListener("input", save);
    save();
  }
  address.searchParams.delete("sent");
  // This also makes a reload ask for the page, and not send its form again.
  if (!address.pathname.endsWith("/post")) history.replaceState(null, "", address);
}

// A button under "Your move" takes along what has been written for it.
document.addEventListener("submit", ({ target: form }) => {
  const prose = document.querySelector(".composer [name=prose]")?.value;
  if (prose && form.closest(".your-move") && !form.elements.prose) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "prose", value: prose }));
  }
});

// Runs `work` once at a time, and once more if it was asked for meanwhile.
function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(() => {});
    }
    running = false;
  };
}

function previewOdds(form) {
  const update = oneAtATime(async () => {
    const body = new URLSearchParams(new FormData(form));
    body.delete("prose");
    const reply = await fetch(form.dataset.odds, { method: "POST", body });
    if (!reply.ok) return;
    const odds = document.getElementById("odds");
    odds.innerHTML = await reply.text();
    // On a phone the chart is below the form, so its gist also rides above the button.
    document.getElementById("chance").textContent = odds.querySelector(".line.plain")?.textContent ?? "";
  });
  form.addEventListener("input", ({ target }) => target.name !== "prose" && update());
  update();
}

// What the server last sent for each node. Only nodes that differ are replaced, so that what is
// open, selected or focused stays so.
const sent = new WeakMap();

function remember(region) {
  for (const node of region.children) sent.set(node, node.outerHTML);
}

function merge(region, fresh) {
  remember(fresh);
  const old = [...region.children];
  const nodes = [...fresh.children].map((node) => old.find((o) => sent.get(o) === sent.get(node)) ?? node);
  old.filter((node) => !nodes.includes(node)).forEach((node) => node.remove());
  nodes.forEach((node, at) => region.children[at] === node || region.insertBefore(node, region.children[at] ?? null));
}

function follow(table) {
  const refresh = oneAtATime(async () => {
    const reply = await fetch(table.dataset.source);
    if (reply.status === 403) location.assign(table.dataset.source);
    if (!reply.ok) return;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const region of all("[data-live]")) merge(region, page.getElementById(region.id));
    for (const name of ["seen", "as"]) {
      const selector = `[data-keep-fresh] [name=${name}]`;
      for (const input of all(selector)) input.value = page.querySelector(selector).value;
    }
    table.dataset.revision = page.querySelector("[data-revision]").dataset.revision;
    document.title = page.title;
    localTimes();
    loadAdvice();
  });

  // A browser allows few connections to one site, so a tab in the background gives its own up.
  let stream;
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(table.dataset.stream);
    stream.onmessage = ({ data }) => Number(data) > Number(table.dataset.revision) && refresh();
    stream.onerror = refresh;
  }
  document.addEventListener("visibilitychange", listen);
  setInterval(() => (stream?.readyState === EventSource.OPEN ? null : listen(), refresh()), 60_000);
  listen();
}

all("[data-live]").forEach(remember);
all("[data-stream]").forEach(follow);
all("[data-odds]").forEach(previewOdds);
localTimes();
loadAdvice();
const revealed = document.querySelector("[data-reveal]");
if (revealed) revealed.focus();
else if (!location.hash && !location.search.includes("before=")) all("#thread .post").at(-1)?.scrollIntoView();
keepDrafts(all("[data-draft]"));
