// Changing a part of the page into what the server now sends.
// The new part is compared with what the server sent before, and not with the page. So only the
// server's own changes are made, and what is typed, ticked, open, focused or selected stays so.
import { all } from "./dom.js";

const sent = new WeakMap();

function describe(element) {
  const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
  return { html: element.outerHTML, attributes, identity: identityOf(element) };
}

// Call it before any script has changed the element.
export function remember(element) {
  for (const each of [element, ...all("*", element)]) sent.set(each, describe(each));
}

// Elements that differ in this are different things, so what was typed for one never goes to another.
function identityOf(element) {
  if (element.id) return `#${element.id}`;
  const parts = ["name", "type", "action", "datetime"].map((name) => element.getAttribute(name));
  if (element.matches("button, option, [type=checkbox], [type=radio]")) parts.push(element.value);
  // A form's first hidden field says what it is about. Those with an underscore are machinery.
  if (element.matches("form")) parts.push(element.querySelector("[type=hidden]:not([name^=_], [name$='.was'])")?.value);
  if (element.matches("[data-load]")) parts.push("loaded");
  return JSON.stringify([element.tagName, ...parts]);
}

// How much two elements have in common, which tells apart the rows of a list that has no ids.
function likeness(old, fresh) {
  const inOld = new Set(all("*", old).flatMap((each) => [sent.get(each)?.html, sent.get(each)?.identity]));
  const inFresh = all("*", fresh).flatMap((each) => [each.outerHTML, identityOf(each)]);
  const shared = inFresh.filter((mark) => inOld.has(mark)).length;
  return old.className === fresh.className ? shared + 1 : shared;
}

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

// For each fresh child, the old one that is the same thing, if there is one.
function pairUp(oldChildren, freshChildren) {
  const pairs = new Map();
  const unpaired = new Set(oldChildren);
  function pair(old, fresh) {
    pairs.set(fresh, old);
    unpaired.delete(old);
  }

  for (const fresh of freshChildren) {
    const html = fresh.outerHTML;
    const same = [...unpaired].find((old) => sent.get(old)?.html === html);
    if (same) pair(same, fresh);
  }
  const candidates = [];
  for (const fresh of freshChildren.filter((child) => !pairs.has(child))) {
    const identity = identityOf(fresh);
    for (const old of unpaired) {
      if (sent.get(old)?.identity === identity) candidates.push({ old, fresh, score: likeness(old, fresh) });
    }
  }
  candidates.sort((one, other) => other.score - one.score);
  for (const { old, fresh } of candidates) {
    if (unpaired.has(old) && !pairs.has(fresh)) pair(old, fresh);
  }
  return pairs;
}

function copyOf(fresh) {
  const copy = document.importNode(fresh, true);
  if (isElement(copy)) remember(copy);
  return copy;
}

// Nodes that stay are not taken out and put back, since that would lose the focus and the selection.
function setChildren(parent, children) {
  const staying = new Set(children);
  for (const node of [...parent.childNodes]) {
    if (!staying.has(node)) node.remove();
  }
  let next = parent.firstChild;
  for (const node of children) {
    while (next && next !== node && !isElement(next) && node.parentNode === parent) {
      // Text makes way, so that an element need not move.
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function morphChildren(parent, fresh) {
  const pairs = pairUp([...parent.children], [...fresh.children]);
  const texts = [...parent.childNodes].filter((node) => !isElement(node));
  const children = [];
  for (const node of fresh.childNodes) {
    if (pairs.has(node)) {
      morphElement(pairs.get(node), node);
      children.push(pairs.get(node));
    } else if (texts[0]?.isEqualNode(node)) {
      children.push(texts.shift());
    } else {
      children.push(copyOf(node));
    }
  }
  setChildren(parent, children);
}

function morphElement(element, fresh) {
  if (sent.get(element).html === fresh.outerHTML) return;
  const before = sent.get(element).attributes;
  const after = describe(fresh);
  const isTick = element.matches("[type=checkbox], [type=radio]");
  const isBox = element.matches("input, textarea") && !isTick;
  const followsTick = isTick && element.checked === element.defaultChecked;
  const followsText = isBox && element.value === element.defaultValue;

  for (const name of before.keys()) {
    if (!after.attributes.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of after.attributes) {
    if (before.get(name) !== value) element.setAttribute(name, value);
  }
  morphChildren(element, fresh);
  if (followsTick) element.checked = element.defaultChecked;
  if (followsText && element.value !== element.defaultValue) element.value = element.defaultValue;
  sent.set(element, after);
}

export function morph(region, fresh) {
  const focused = document.activeElement;
  // A new default in a group of choices would otherwise take the place of the reader's own.
  const ticked = all("[type=radio]:checked:not([checked])", region);
  const picked = all("option:checked:not([selected], :first-child)", region);
  morphElement(region, fresh);
  for (const radio of ticked) radio.checked = true;
  for (const option of picked) option.selected = true;
  // It is lost if its row has changed places with another.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}

// For the answer to a press, which overrules what was typed. Only a child that is the same stays.
export function replaceChanged(region, fresh) {
  const old = [...region.children];
  const kept = (node) => old.find((child) => sent.get(child)?.html === node.outerHTML);
  setChildren(region, [...fresh.children].map((node) => kept(node) ?? copyOf(node)));
}
