// Scrolling as the page changes, so that what may be about to be pressed stays where it is.
import { all, isShown } from "./dom.js";

const CONTROLS = "main :is(button, .button, input, select, textarea)";
const READING = ".post, .log > li[id]";
const STICKY = ".send, .cast, #news"; // these stay in view anyway, so they do not show how far the page moved

const main = document.querySelector("main");
const topOf = (node) => node.getBoundingClientRect().top;
let roomAbove = 0; // pixels

// What is in view, starting with what it matters most to keep still.
function anchors() {
  const masthead = document.querySelector(".masthead").getBoundingClientRect().bottom;
  function isInView(node) {
    const { top, bottom } = node.getBoundingClientRect();
    return bottom > Math.max(masthead, 0) && top < innerHeight && isShown(node) && !node.closest(STICKY);
  }
  const inView = all(CONTROLS).filter(isInView);
  const focused = inView.filter((node) => node === document.activeElement);
  const controls = inView.filter((node) => !node.closest(READING));
  const primary = controls.filter((node) => node.matches(".primary"));
  // At the very top of a list, what is new belongs in view.
  const reading = scrollY > 0 ? all(`${READING}, main [id]:not([data-live])`).filter(isInView) : [];
  return [...focused, ...primary, ...controls, ...reading];
}

// A page that is too short to scroll so far is given blank room, above or below.
function scrollDown(distance) {
  const wanted = scrollY + distance - roomAbove;
  roomAbove = Math.max(0, -wanted);
  const scrolled = Math.max(0, wanted);
  main.style.marginTop = roomAbove ? `${roomAbove}px` : "";
  document.documentElement.style.minHeight = scrolled ? `${Math.ceil(scrolled + innerHeight)}px` : "";
  scrollTo(scrollX, scrolled);
}

export function giveUpRoom() {
  roomAbove = 0;
  main.style.marginTop = "";
  document.documentElement.style.minHeight = "";
}

export function keepingPlace(change) {
  const places = anchors().map((node) => ({ node, top: topOf(node) }));
  change();
  const held = places.find(({ node }) => node.isConnected && isShown(node));
  if (!held) return;
  const moved = topOf(held.node) - held.top;
  if (Math.abs(moved) >= 0.5) scrollDown(moved);
}
