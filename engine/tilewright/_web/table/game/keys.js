// Handles the keyboard's shortcuts.

const PAN = 80; // pixels

export function handleKey(table, event) {
  const isTyping = event.target.closest("input:not([type=range]), dialog");
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const { review } = table;
  const camera = table.stage.main?.camera;
  const shortcut = {
    r: () => table.rotate(),
    R: () => table.rotate(),
    Enter: !event.target.closest("button, a, summary") && (() => table.confirm()),
    Escape: () => (review.isOpen ? review.close() : table.cancel()),
    "+": () => camera?.zoom(1.4),
    "-": () => camera?.zoom(1 / 1.4),
    0: () => camera?.fit(),
    ArrowLeft: () => (review.isOpen ? review.step(-1) : camera?.pan(PAN, 0)),
    ArrowRight: () => (review.isOpen ? review.step(1) : camera?.pan(-PAN, 0)),
    ArrowUp: () => camera?.pan(0, PAN),
    ArrowDown: () => camera?.pan(0, -PAN),
  }[event.key];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
}
