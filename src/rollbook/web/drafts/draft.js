// Keeping the draft. The server has it; what it has not had yet waits in this browser's storage.
import { attempt, oneAtATime, post, RETRY, toast } from "./dom.js";
import { fit } from "./growing.js";
import { keepingPlace } from "./place.js";

const BOXES = ["prose", "lines"];
const PAUSE = 600; // milliseconds after a key, before saving
const LARGEST_KEEPALIVE = 4000; // characters; browsers cap a request that outlives its page
const CORRECTION = "This was already posted. Post saves your changes to that post.";

// The caret stays by its word when another page's writing comes in.
function rewrite(box, text) {
  const { value, selectionStart: caret } = box;
  if (value === text) return;
  box.value = text;
  fit(box);
  const place = text.startsWith(value.slice(0, caret)) ? caret : text.length - (value.length - caret);
  if (box === document.activeElement && value) box.setSelectionRange(place, place);
}

export class Draft {
  #writer = [...crypto.getRandomValues(new Uint32Array(2))].join("");
  #edits = 0;
  #editsWas = 0; // when the server last answered
  #timer;
  busy = false;

  constructor(form, address) {
    this.form = form;
    this.address = address;
    this.prefix = `draft ${document.body.dataset.seat} ${address.split("/s/")[0]}/`;
    this.sync = oneAtATime(() => this.#sync());
    for (const name of BOXES) this.#field(name).addEventListener("input", () => this.#typed());
    document.getElementById("preview").addEventListener("toggle", this.sync);
    document.addEventListener("visibilitychange", this.sync);
    addEventListener("online", this.sync);
    addEventListener("pageshow", ({ persisted }) => persisted && this.sync());
    this.#count();
    // Anything typed before this script ran is as unsaved as what earlier pages left behind.
    if (this.#dirty) this.#typed();
    if (this.#leftBehind.length || this.#field("prose").value) this.sync();
  }

  get id() {
    return this.#field("id").value;
  }

  // For a button: what the boxes hold now, which overtakes any save that is on its way.
  press() {
    this.#edits++;
    clearTimeout(this.#timer);
    return this.#fields();
  }

  // The server has had `sent`. Take its text, unless more was typed since.
  adopt(stored, sent) {
    if (sent["draft.edits"] < this.#editsWas) return;
    this.#editsWas = sent["draft.edits"];
    const untouched = this.#edits === this.#editsWas;
    // The voice changes when its character is renamed.
    const replaced = String(stored.id) !== this.id || stored.voice !== this.#field("voice").value;
    for (const name of BOXES) {
      if (untouched) rewrite(this.#field(name), stored[name]);
      this.#field(`${name}_was`).value = untouched ? stored[name] : sent[`draft.${name}`];
    }
    if (untouched) {
      this.#field("id").value = stored.id;
      this.#field("voice").value = stored.voice;
      this.#field("named_at").value = stored.named_at;
      attempt(() => localStorage.removeItem(this.prefix + this.#writer));
    }
    if (this.#field("lines").value) this.#field("lines").closest("details").open = true;
    document.getElementById("clashed").hidden = !stored.clashed;
    const saved = stored.corrects ? CORRECTION : "Saved";
    this.#count(this.#field("prose").value && untouched ? saved : "");
    if (untouched && replaced) this.form.dispatchEvent(new Event("replaced"));
  }

  get #dirty() {
    return BOXES.some((name) => this.#field(name).value !== this.#field(`${name}_was`).value);
  }

  #field(name) {
    return this.form.elements[`draft.${name}`];
  }

  #fields() {
    const names = ["voice", "named_at", "id", ...BOXES, ...BOXES.map((name) => `${name}_was`)];
    const fields = Object.fromEntries(names.map((name) => [`draft.${name}`, this.#field(name).value]));
    return { ...fields, "draft.writer": this.#writer, "draft.edits": this.#edits, "draft.edits_was": this.#editsWas };
  }

  #typed() {
    this.#edits++;
    this.#backUp();
    this.#count();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.sync, PAUSE);
  }

  #backUp() {
    const copy = JSON.stringify({ address: this.address, fields: this.#fields() });
    attempt(() => localStorage.setItem(this.prefix + this.#writer, copy));
  }

  #count(state = "") {
    const { value, dataset } = this.#field("prose");
    const over = [...value.trim()].length - dataset.longest;
    const note = document.getElementById("saved");
    note.textContent = over > 0 ? `That is ${over.toLocaleString()} characters too long for one post.` : state;
    note.classList.toggle("bad", over > 0);
  }

  async #sync() {
    clearTimeout(this.#timer);
    try {
      if (this.#leftBehind.length) await this.#rescue();
      if (!this.busy) await this.#save();
    } catch {
      if (this.#dirty || this.#leftBehind.length) this.#count("No connection. Your writing is kept in this browser, and will be saved.");
      this.#timer = setTimeout(this.sync, RETRY);
    }
  }

  async #save() {
    const sent = this.#fields();
    const preview = document.getElementById("preview");
    const keepalive = JSON.stringify(sent).length < LARGEST_KEEPALIVE;
    const reply = await post(this.address, preview.open ? { ...sent, preview: "yes" } : sent, { keepalive });
    if (reply.status >= 500) throw new Error(reply.status);
    const stored = await reply.json();
    if (!reply.ok) return this.#count(`${stored.error.message} It is kept in this browser.`);
    keepingPlace(() => {
      this.adopt(stored, sent);
      if (stored.html !== null) preview.lastElementChild.innerHTML = stored.html;
    });
  }

  // What other pages could not save, in any scene of this campaign.
  get #leftBehind() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix) && key !== this.prefix + this.#writer);
  }

  async #rescue() {
    for (const key of this.#leftBehind) {
      const copy = localStorage.getItem(key);
      if (!copy) continue;
      const { address, fields } = JSON.parse(copy);
      const reply = await post(address, fields);
      if (reply.ok && localStorage.getItem(key) === copy) localStorage.removeItem(key);
      else if (reply.status === 422 && address === this.address && !this.#dirty) this.#recover(key, fields);
    }
  }

  // It was too long for the server to keep, so it comes back into the box to be cut down.
  #recover(key, fields) {
    if (fields["draft.voice"] !== this.#field("voice").value) return;
    const box = this.#field("prose");
    box.value = box.value === fields["draft.prose_was"] ? fields["draft.prose"] : `${box.value}\n\n${fields["draft.prose"]}`;
    fit(box);
    localStorage.removeItem(key);
    this.#typed();
    toast("A draft that was too long to save is back in the box.");
  }
}
