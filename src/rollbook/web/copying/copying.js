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
  const box = page.getElementById("copy");
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    return location.assign(address);
  }
  toast(box.dataset.done);
  // Only now does the seat's place move. If this is lost, the next copy repeats these posts.
  const mark = page.getElementById("copied");
  if (mark) post(address, { through: mark.value }, { redirect: "manual", keepalive: true }).catch(() => {});
}
