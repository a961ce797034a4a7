// Saving a passage moves its evidence, so it waits for the button. Until then the text is kept here as a draft.

import { withStorage } from "./storage.js";

const form = () => document.getElementById("passage-form");
const key = `quizgen:passage:${form().dataset.passage}`;
const forget = () => withStorage((storage) => storage.removeItem(key));

function remember() {
  const { text, revision } = form().elements;
  withStorage((storage) => storage.setItem(key, JSON.stringify({ text: text.value, revision: revision.value })));
}

const draft = withStorage((storage) => JSON.parse(storage.getItem(key)));
const { text, revision } = form().elements;
if (draft && draft.text !== text.defaultValue && text.value === text.defaultValue) {
  // With its own revision, so that a draft older than the saved text is noticed as a conflict.
  text.value = draft.text;
  revision.value = draft.revision;
  document.getElementById("draft-notice").hidden = false;
}

addEventListener("input", remember);
addEventListener("htmx:beforeRequest", () => (form().elements.text.readOnly = true));
addEventListener("htmx:afterRequest", () => (form().elements.text.readOnly = false));
addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => xhr.status === 200 && xhr.getResponseHeader("HX-Redirect") && forget());
addEventListener("click", ({ target }) => {
  if (target.id === "cancel" || target.id === "discard-draft") forget();
  if (target.id === "discard-draft") location.replace(location.href);
});
