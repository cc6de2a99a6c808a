
// The buttons beside commands.

const COPIED_MILLISECONDS = 2000;

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".command button")) return;
  const field = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A page that is served over plain HTTP has no such clipboard. If this fails too, the command is left selected.
    field.focus();
    field.select();
    if (!document.execCommand("copy")) return;
    button.focus();
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), COPIED_MILLISECONDS);
});
