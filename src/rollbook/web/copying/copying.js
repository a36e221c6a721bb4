import { asThisSeat, parse, post, toast } from "./dom.js";

// Browsers offer the clipboard only on HTTPS and on this machine. Elsewhere the text is shown.
export async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    toast("Copied");
  } catch {
    box.hidden = false;
    box.select();
    toast("Copy the selected text");
  }
}

// Copies the text of the page that a form leads to. If that cannot be done, it opens that page.
export async function copyFetched(form, button) {
  const address = asThisSeat(form.action);
  for (const [key, value] of new FormData(form, button)) address.searchParams.set(key, value);
  let page;
  try {
    page = parse(await (await fetch(address)).text());
  } catch {
    return toast("The table did not answer, so nothing was copied.");
  }
  if (!(await copyFrom(page, address))) location.assign(address);
}

// Copies the text of a page that holds a copy, and says whether that could be done.
async function copyFrom(page, address) {
  const box = page.getElementById("copy");
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    return false;
  }
  toast(box.dataset.done);
  // Only now does the seat's place move. If this is lost, the next copy repeats these posts.
  const mark = page.getElementById("copied");
  if (mark) {
    const place = { through: mark.value, edits: mark.form.elements.edits.value };
    post(address, place, { redirect: "manual", keepalive: true }).catch(() => {});
  }
  return true;
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy-shown]")) return;
  if (await copyFrom(document, asThisSeat(location.href))) return;
  document.getElementById("copy").select();
  toast("Copy the selected text");
});
