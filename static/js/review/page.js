// What is on the page, and redrawing it.

import { Idiomorph } from "../vendor/idiomorph/idiomorph.esm.js";
import { held, unsavedText } from "./outbox.js";

export const root = document.getElementById("review");
export const workspace = () => document.getElementById("workspace");
export const cardOf = (question) => document.getElementById(`question-${question}`);
export const openCard = () => root.querySelector(".question.open");

export const state = {
  /** The question that is open, or will be once the server has answered. */
  open: openCard()?.dataset.question ?? "",
  /** The question to focus when it is drawn. */
  focus: "",
  /** Whether a redraw was put off. */
  behind: false,
  passageRevision: () => document.getElementById("passage-text").dataset.revision,
};

// Idiomorph's ignoreActiveValue would do, but it also leaves the label of a focused button as it was.
const isBeingTyped = (node) => node === document.activeElement && node.matches("[data-field]");
const MORPHING = {
  callbacks: {
    beforeNodeMorphed(node, next) {
      // Most of a long quiz is as it was.
      if (!node.matches?.("[data-field]")) return !node.isEqualNode(next) || !!node.querySelector?.("[data-field]");
      // A field's defaultValue is the text that its next edit replaces.
      if (isBeingTyped(node)) next.defaultValue = node.defaultValue;
      else [node.defaultValue, node.typed] = [next.defaultValue, undefined];
    },
    // A style is the height that fit() gave.
    beforeAttributeUpdated: (name, node) => name !== "style" && !(name === "value" && isBeingTyped(node)),
  },
};

export function draw(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const typing = document.activeElement.matches("[data-field]");
  // Another tab may have removed the field being typed in. It stays until the teacher leaves it.
  state.behind = typing && !template.content.getElementById(document.activeElement.id);
  if (state.behind) return;
  const restoreFocus = rememberFocus();
  const restoreScroll = rememberScroll();
  for (const part of [...template.content.children]) Idiomorph.morph(document.getElementById(part.id), part, MORPHING);
  state.open = openCard()?.dataset.question ?? "";
  showUnsaved();
  restoreScroll();
  restoreFocus();
  if (state.focus && !typing) focusCard(cardOf(state.focus));
  state.focus = "";
  drawn();
}

export function drawn() {
  root.querySelectorAll("textarea").forEach(fit);
  const address = new URL(location);
  address.hash = "";
  address.search = state.open ? `question=${state.open}` : `section=${root.dataset.section}`;
  if (address.href !== location.href) history.replaceState(null, "", address);
  root.dispatchEvent(new Event("drawn"));
}

export function showUnsaved() {
  for (const [id, text] of unsavedText()) {
    const field = document.getElementById(id);
    if (field && field.value !== text) field.value = field.typed = text;
  }
  for (const field of root.querySelectorAll("[data-field]")) field.ariaInvalid = held.has(field.id) ? "true" : null;
}

export function focusCard(card) {
  card?.querySelector(".toggle").focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

export function fit(field) {
  if (CSS.supports("field-sizing", "content")) return;
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + 2}px`;
}

// When the pressed button goes with its row, the same button of the next row takes the focus.
function rememberFocus() {
  const focused = document.activeElement;
  if (!workspace().contains(focused)) return () => {};
  const list = focused.closest("ol, ul");
  const row = [...(list?.children ?? [])].findIndex((item) => item.contains(focused));
  const selector = focused.dataset.action ? `[data-action="${focused.dataset.action}"]` : "textarea, button";
  return () => {
    // In a browser without moveBefore(), a row that moved has lost the focus.
    if (focused.isConnected) return focused.focus({ preventScroll: true });
    const heir = list?.isConnected && (list.children[row] ?? list.lastElementChild)?.querySelector(selector);
    (heir || openCard()?.querySelector(".toggle") || document.getElementById("add-question")).focus({ preventScroll: true });
  };
}

// The field being typed in stays at the same height on the screen, whatever arrives above it.
function rememberScroll() {
  const field = document.activeElement;
  if (!field.matches("[data-field]")) return () => {};
  const top = field.getBoundingClientRect().top;
  return () => field.isConnected && scrollBy(0, field.getBoundingClientRect().top - top);
}
