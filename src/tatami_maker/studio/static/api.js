/** Talking to the studio's server. Importing this takes the token out of the address. */

/** @typedef {{name: string, type: string, data: string}} ApiFile A file, with its bytes in base64. */
/** @typedef {{work?: string, done?: number, total?: number}} Status */
/** @typedef {(status: Status) => void} OnProgress */
/** @typedef {(notice: string) => void} OnNotice */

const MAX_UPLOAD = 1_000_000;

function takeToken() {
  const found = /^#token=([\w-]+)&?(.*)$/.exec(location.hash);
  if (!found) return;
  localStorage.setItem("token", found[1]);
  history.replaceState(null, "", found[2] ? `#${found[2]}` : location.pathname);
}
takeToken();
addEventListener("hashchange", takeToken);
// A restarted studio opens a new page, whose token serves this one too.
addEventListener("storage", ({ key }) => key === "token" && dispatchEvent(new Event("reconnected")));

export class ApiError extends Error {
  /** @param {{field?: string | null, cause: string, fix?: string, suggestions?: Record<string, number>[]}} error */
  constructor({ field = null, cause, fix = "", suggestions = [] }) {
    super(fix ? `${cause}; ${fix}` : cause);
    this.field = field;
    this.cause = cause;
    this.fix = fix;
    this.suggestions = suggestions;
  }
}

/** The studio has stopped or restarted, or the page is being left. */
export class Unanswered extends ApiError {
  /** @param {{cause: string, fix?: string}} error */
  constructor(
    error = {
      cause: "the studio is not answering",
      fix: "start it again, and open the address that it gives",
    },
  ) {
    super(error);
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(path, body) {
  let reply;
  let Failure = ApiError;
  try {
    const headers = { "X-Tatami-Token": localStorage.getItem("token") ?? "" };
    const text = JSON.stringify(body);
    // Browsers let a small request outlive its page.
    const keepalive = path === "call/store.save" && text.length < 15_000;
    const response = await fetch(`/api/${path}`, { method: "POST", headers, body: text, keepalive });
    reply = await response.json();
    if (response.status === 403) Failure = Unanswered;
  } catch {
    throw new Unanswered();
  }
  if (reply.error) throw new Failure(reply.error);
  return reply;
}

/**
 * @param {{result: any, notices: string[]}} reply
 * @param {OnNotice} [onNotice]
 */
function resultOf({ result, notices }, onNotice) {
  for (const notice of notices) onNotice?.(notice);
  return result;
}

/**
 * The result of a quick function, such as "play.puzzle".
 * @param {string} name
 * @param {object} [args]
 * @param {OnNotice} [onNotice]
 * @returns {Promise<any>}
 */
export async function call(name, args = {}, onNotice) {
  return resultOf(await post(`call/${name}`, args), onNotice);
}

/**
 * Start a job, and give its id. It runs on if the page is reloaded.
 * @param {string} name
 * @param {object} args
 * @returns {Promise<string>}
 */
export async function start(name, args) {
  return (await post(`start/${name}`, args)).result;
}

/**
 * A started job's result. Aborting `signal` cancels the job; this then throws an AbortError, once it has stopped.
 * @param {string} id
 * @param {OnProgress} [onProgress]
 * @param {AbortSignal} [signal]
 * @param {OnNotice} [onNotice]
 * @returns {Promise<any>}
 */
export async function follow(id, onProgress, signal, onNotice) {
  // If the server cannot be told, the wait for news below fails too, and says why.
  const cancel = () => post(`cancel/${id}`, {}).catch(() => {});
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  try {
    for (let seen = 0; ; ) {
      const news = await post(`news/${id}/${seen}`, {});
      if ("result" in news) return resultOf(news, onNotice);
      seen = news.seen;
      if (!signal?.aborted) onProgress?.(news.status);
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
    signal?.throwIfAborted();
  }
}

/**
 * The result of a long function, run in a worker process.
 * @param {string} name
 * @param {object} args
 * @param {OnProgress} [onProgress]
 * @param {AbortSignal} [signal]
 * @param {OnNotice} [onNotice]
 */
export async function job(name, args, onProgress, signal, onNotice) {
  return follow(await start(name, args), onProgress, signal, onNotice);
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * An address for showing a file. Revoke it when it is no longer shown.
 * @param {ApiFile} file
 */
export function urlOf(file) {
  return URL.createObjectURL(new Blob([bytesOf(file.data)], { type: file.type }));
}

/** @param {ApiFile} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = urlOf(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A file that the user chose, as an argument for `uploaded_text`.
 * @param {File} chosen
 * @returns {Promise<{name: string, data: string}>}
 */
export async function upload(chosen) {
  if (chosen.size > MAX_UPLOAD) {
    throw new ApiError({
      cause: `${chosen.name} is past the limit of 1 MB`,
      fix: "check that it is the right file",
    });
  }
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  return { name: chosen.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
