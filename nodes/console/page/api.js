// The HTTP API's client. The token comes in the address's fragment, and lasts as long as the tab.
import { $, on } from "./dom.js";

const PATIENCE_MS = 20000;

export class TokenRefused extends Error {}

export const token = () => sessionStorage.getItem("token") ?? "";

/** Takes a token, or an address that holds one. */
function useToken(text) {
  sessionStorage.setItem("token", encodeURIComponent(text.split("#token=").at(-1).trim()));
  history.replaceState(null, "", location.pathname);
}

if (location.hash.startsWith("#token=")) useToken(location.hash);
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
on("sign-in", "submit", () => {
  useToken($("token").value);
  location.reload();
});

export const call = async (...request) => (await send(...request)).json();

export async function send(method, path, body, patience = PATIENCE_MS) {
  const response = await fetch(path, {
    method,
    headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    priority: method === "GET" ? "low" : "high",
    signal: AbortSignal.timeout(patience),
  }).catch(() => {
    throw new Error("The console does not answer.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw response.status === 401 ? new TokenRefused(detail) : new Error(detail);
}

/** For routes that answer with a reply: anything but `accepted` is an error. */
export async function order(path, body) {
  const reply = await call("POST", path, body);
  if (reply.code !== "accepted") throw new Error(reply.reason);
  return reply;
}
