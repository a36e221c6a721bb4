// Checks a picture before it is sent. A browser alone has no Pillow, so there a canvas shrinks it.
const QUALITIES = [0.85, 0.7, 0.5, 0.3, 0.1]; // tried in turn, until the picture is small enough
const DAMAGED = "That picture is damaged or cut short.";

const form = document.getElementById("upload");
const { dataset } = form;
const input = form.elements.file;
const TOO_LARGE = `That picture is too large. ${dataset.limits}`;

class Unfit extends Error {}

// The width and height, read from the file's start, since decoding a huge one would fill the memory.
// After them comes whether it is a JPEG that is not progressive.
function sizeOf(buffer) {
  const data = new DataView(buffer);
  const start = String.fromCharCode(...new Uint8Array(buffer.slice(0, 16)));
  const bits = (at, skipped, count) => (data.getUint32(at, true) >>> skipped) % 2 ** count;
  if (start.startsWith("\xff\xd8\xff")) return sizeOfJpeg(data);
  if (start.startsWith("\x89PNG")) return [data.getUint32(16), data.getUint32(20)];
  if (start.startsWith("GIF8")) return [bits(6, 0, 16), bits(6, 16, 16)];
  if (start.endsWith("WEBPVP8 ")) return [bits(26, 0, 14), bits(26, 16, 14)];
  if (start.endsWith("WEBPVP8L")) return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  if (start.endsWith("WEBPVP8X")) return [bits(24, 0, 24) + 1, bits(27, 0, 24) + 1];
  throw new Unfit(`That file is no picture that Rollbook takes. ${dataset.limits}`);
}

function sizeOfJpeg(data) {
  let at = 2;
  while (![0xffc0, 0xffc1, 0xffc2].includes(data.getUint16(at))) {
    const isPadding = data.getUint16(at) === 0xffff;
    at += isPadding ? 1 : 2 + data.getUint16(at + 2);
  }
  return [data.getUint16(at + 7), data.getUint16(at + 5), data.getUint16(at) !== 0xffc2];
}

// Upright, as `createImageBitmap` gives it, and on white. A portrait is cut square, near the top.
function drawn(image) {
  const square = Math.min(image.width, image.height);
  const [width, height] = "square" in dataset ? [square, square] : [image.width, image.height];
  const scale = Math.min(1, dataset.side / Math.max(width, height));
  const canvas = new OffscreenCanvas(...[width, height].map((side) => Math.max(1, Math.round(side * scale))));
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (image.width - width) / 2, (image.height - height) / 4, width, height, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

async function shrunk(file) {
  const [width, height, isOneScan] = sizeOf(await file.arrayBuffer());
  const mostPixels = isOneScan ? dataset.mostPixelsInOneScan : dataset.mostPixels;
  if (width * height > mostPixels || Math.max(width, height) > dataset.longestSide) throw new Unfit(TOO_LARGE);
  const canvas = drawn(await createImageBitmap(file));
  for (const quality of QUALITIES) {
    const blob = await canvas.convertToBlob({ type: "image/jpeg", quality });
    if (blob.size <= dataset.largestKept) return new File([blob], file.name, { type: blob.type });
  }
  throw new Unfit(TOO_LARGE);
}

// Gives what is wrong with the file, if anything.
async function prepare(file) {
  if (file.size > dataset.largest) return TOO_LARGE;
  if (!("alone" in document.body.dataset)) return "";
  try {
    const chosen = new DataTransfer();
    chosen.items.add(await shrunk(file));
    if (input.files[0] === file) input.files = chosen.files;
    return "";
  } catch (error) {
    return error instanceof Unfit ? error.message : DAMAGED;
  }
}

let preparing; // the latest choice, until it is ready

function onChoice() {
  input.setCustomValidity("");
  if (!input.files.length) return;
  const mine = prepare(input.files[0]).then((fault) => {
    if (preparing !== mine) return;
    preparing = undefined;
    input.setCustomValidity(fault);
    input.reportValidity();
  });
  preparing = mine;
}

input.addEventListener("change", onChoice);
onChoice();
form.addEventListener("submit", (event) => {
  if (!preparing) return;
  event.preventDefault();
  preparing.then(() => setTimeout(() => form.requestSubmit()));
});
