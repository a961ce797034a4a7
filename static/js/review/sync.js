// The only code that talks to the server, one request at a time.
// The page is redrawn only from a reply that already holds every edit made here, so a reply cannot undo typing.

import { csrfToken } from "../csrf.js";
import * as notices from "./notices.js";
import * as outbox from "./outbox.js";
import { cardOf, draw, root, state, workspace } from "./page.js";

const TYPING_PAUSE_MS = 400;
const LONGEST_UNSAVED_MS = 2000;
const POLL_MS = 800;
const IDLE_POLL_MS = 4000;
const LONGEST_RETRY_MS = 5000;
const TIMEOUT_MS = 20000;
const SERVER_ERRORS_BEFORE_HOLDING = 5;

const revisions = new Map();
let running = false;
let redrawWanted = false;
let failures = 0;
let timer;
let typedAt = 0;
let sentAt = 0;
let pointerReleased = Promise.resolve();

class Trouble extends Error {}

export function act(edit) {
  outbox.add(edit);
  notices.showStatus();
  run();
}

export function type(edit) {
  if (!outbox.queue.length) sentAt = performance.now();
  typedAt = performance.now();
  outbox.addText(edit);
  notices.showStatus();
  if (!failures) later(typingWait());
}

export function redraw() {
  redrawWanted = true;
  run();
}

function typingWait() {
  const [edit, next] = outbox.queue;
  if (failures || next || edit.sent || edit.fieldId !== document.activeElement.id) return 0;
  return Math.min(typedAt + TYPING_PAUSE_MS, sentAt + LONGEST_UNSAVED_MS) - performance.now();
}

function later(delay) {
  clearTimeout(timer);
  timer = setTimeout(run, delay);
}

async function run() {
  if (running) return;
  running = true;
  clearTimeout(timer);
  try {
    do {
      if (outbox.queue.length && typingWait() > 0) break;
      await show(await (outbox.queue.length ? sendFirst() : load()));
    } while (outbox.queue.length || redrawWanted);
    failures = 0;
    notices.showTrouble(null);
    const { jobs } = workspace().dataset;
    if (outbox.queue.length) later(typingWait());
    else if (jobs && !document.hidden) later(jobs === "working" ? POLL_MS : IDLE_POLL_MS);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    notices.showTrouble(error.message);
    later(Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS));
  } finally {
    running = false;
    notices.showStatus();
  }
}

async function load() {
  const stamp = redrawWanted || failures ? "" : workspace().dataset.stamp;
  const query = new URLSearchParams({ ...viewed(), stamp, revision: revisionOf(state.open) });
  const { status, reply } = await request(`${root.dataset.stateUrl}?${query}`);
  if (status === 404) throw new Trouble("gone");
  if (status !== 200) throw new Trouble("server");
  return reply;
}

async function sendFirst() {
  const edit = outbox.queue[0];
  outbox.markSent();
  sentAt = performance.now();
  redrawWanted = true;
  const body = new URLSearchParams({ ...edit, ...viewed(), revision: revisionOf(edit.question) });
  const { status, reply } = await request(root.dataset.editUrl, { method: "POST", body });
  if (status === 200) {
    outbox.confirmFirst();
    if (reply.revision) revisions.set(edit.question, reply.revision);
  } else if (reply.refused || status === 400 || status === 413) {
    refuse(edit, reply.refused ?? { message: "The server would not take this. It may be far too long." });
  } else if (status === 500 && (edit.errors = (edit.errors ?? 0) + 1) >= SERVER_ERRORS_BEFORE_HOLDING) {
    refuse(edit, { message: "The server failed each time this was sent." });
  } else {
    throw new Trouble(status === 404 ? "gone" : "server");
  }
  notices.showHeld();
  if (reply.said || reply.undo) notices.toast(reply.said, reply.undo);
  if (reply.open && state.open === body.get("open")) state.open = state.focus = reply.open;
  return reply;
}

function refuse(edit, reason) {
  outbox.refuseFirst(reason);
  if (!edit.fieldId) notices.toast(reason.message);
}

async function request(url, options) {
  try {
    const headers = { "X-CSRFToken": csrfToken() };
    const response = await fetch(url, { ...options, headers, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) throw new Trouble("signed-out");
    const isJson = response.headers.get("Content-Type")?.includes("json");
    // A proxy's or a captive portal's page is no proof of saving.
    if (response.ok && !isJson) throw new Trouble("offline");
    return { status: response.status, reply: isJson ? await response.json() : {} };
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("offline");
  }
}

async function show(reply) {
  if (reply.elsewhere) notices.toast(reply.elsewhere);
  if (!reply.html) return;
  // Nothing may shift between a press and its release.
  await pointerReleased;
  redrawWanted = outbox.queue.length > 0 || reply.asked_for !== state.open;
  if (redrawWanted) return;
  draw(reply.html);
  notices.announce(notices.news());
}

function viewed() {
  return { open: state.open, shown_passage: state.passageRevision() };
}

function revisionOf(question) {
  return Math.max(revisions.get(question) ?? 0, Number(cardOf(question)?.dataset.revision ?? 0));
}

export function start() {
  addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointerReleased = new Promise((resolve) => {
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        setTimeout(resolve);
      };
      for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
        addEventListener(name, release, { signal: listening.signal });
      }
    });
  });
  addEventListener("online", run);
  addEventListener("focus", redraw);
  addEventListener("pageshow", (event) => event.persisted && redraw());
  document.addEventListener("visibilitychange", () => {
    typedAt = 0;
    if (!document.hidden) redraw();
    else if (outbox.queue.length) run();
  });
  addEventListener("beforeunload", (event) => {
    if (outbox.queue.length || outbox.held.size) event.preventDefault();
  });
  document.addEventListener("click", saveBeforeLeaving);
  if (outbox.queue.length) run();
  else if (workspace().dataset.jobs) later(POLL_MS);
}

// Export, pressed straight after typing, must hold that typing.
function saveBeforeLeaving(event) {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (!link || !outbox.queue.length || failures || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const waiting = setInterval(() => {
    if (outbox.queue.length && !failures) return;
    clearInterval(waiting);
    location.assign(link.href);
  }, 30);
  run();
}
