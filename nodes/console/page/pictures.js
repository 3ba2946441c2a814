// A request's reference pictures. The server reads each as it is attached, as the planner will.
import { call } from "./api.js";
import { $, element, write } from "./dom.js";
import { live } from "./live.js";

const pictures = new Map();
let reading = null;

$("images").addEventListener("change", () => {
  const files = [...$("images").files];
  $("images").value = "";
  const mine = (reading = attachAll(files, reading));
  mine.then(() => reading === mine && (reading = null));
});

/** Returns why some were refused. */
async function attachAll(files, earlier) {
  const refusals = (await earlier) ?? [];
  for (const file of files) await attach(file).catch((error) => refusals.push(error.message));
  showRefusals(refusals);
  return refusals;
}

function showRefusals(refusals) {
  $("unattached").hidden = !refusals.length;
  write($("unattached"), refusals.join("\n"));
}

async function attach(file) {
  const { max_pictures: most, max_picture_bytes: bytes } = live.setup;
  if (pictures.size >= most) throw new Error(`${file.name} is not attached: a request has at most ${most} pictures.`);
  if (file.size > bytes) throw new Error(`${file.name} is not attached: it has over ${bytes / 1e6} MB.`);
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(file));
  const content = await call("POST", "/pictures", { name: file.name, content: reader.result?.split(",")[1] ?? "" });
  show({ name: file.name, content });
}

function show(picture) {
  const image = element("img", { src: `data:image/jpeg;base64,${picture.content}`, alt: picture.name });
  const thumbnail = element("button", { type: "button", title: `Remove ${picture.name}` }, image, "✕");
  thumbnail.onclick = () => detach([picture]);
  pictures.set(picture, thumbnail);
  $("thumbnails").append(thumbnail);
}

/** Waits for those that are still being read, so that no request leaves without one of its pictures. */
export async function attached() {
  if ((await reading)?.length) throw new Error("Nothing is sent, as a picture was refused.");
  return [...pictures.keys()];
}

export function detach(some) {
  for (const picture of some) {
    pictures.get(picture)?.remove();
    pictures.delete(picture);
  }
  showRefusals([]);
}

export const reattach = (some) => pictures.size || some.forEach(show);
