// The composer's Whisper control, which puts the tags around what is selected in the post.
export function offerWhispers(form) {
  const control = form.querySelector("#whisper");
  const box = form.elements["draft.prose"];
  control?.querySelector("button").addEventListener("click", () => {
    const ticked = [...control.querySelectorAll(":checked")];
    const names = ticked.map((tick) => tick.value).join(",");
    const opening = names ? `[private=${names}]` : "[private]";
    const start = box.selectionStart;
    const words = box.value.slice(start, box.selectionEnd);
    box.setRangeText(`${opening}${words}[/private]`);
    box.focus();
    const caret = start + opening.length + words.length;
    box.setSelectionRange(caret, caret);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    for (const tick of ticked) tick.checked = false;
    control.open = false;
  });
}
