// Conveniences on the import pages. Everything works without them.

for (const button of document.querySelectorAll("[data-line]")) {
  button.addEventListener("click", () => selectLine(button.form.elements.text, Number(button.dataset.line)));
}

function selectLine(textarea, number) {
  const text = textarea.value;
  const lines = text.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  // A textarea does not scroll to its selection, so measure the text down to that line.
  textarea.value = text.slice(0, end);
  const bottom = textarea.scrollHeight;
  textarea.value = text;
  textarea.focus();
  textarea.setSelectionRange(end - lines.at(-1).length, end);
  textarea.scrollTop = bottom > textarea.clientHeight ? bottom - textarea.clientHeight / 2 : 0;
}

// A file dropped anywhere on the form is chosen, where the browser would leave the page to open it.
for (const zone of document.querySelectorAll("[data-drop-zone]")) {
  const input = zone.querySelector("input");
  for (const type of ["dragover", "dragleave", "drop"]) {
    input.form.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dragging", type === "dragover");
      if (type === "drop") input.files = event.dataTransfer.files;
    });
  }
}

// A double click must not make two quizzes. A later click is a retry, and goes through.
for (const form of document.querySelectorAll("form[data-once]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < 3000) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
