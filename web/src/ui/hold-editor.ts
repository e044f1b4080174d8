/**
 * In one column, whatever is above the inputs grows and shrinks with each run. This scrolls the page
 * by as much, so that the editor with the focus stays where it is. It returns a way to stop.
 */
export function holdEditorStill(page: HTMLElement): () => void {
  const inputs = () => page.querySelector(".inputs");
  const place = () => (inputs()?.getBoundingClientRect().top ?? 0) + scrollY;
  let top = place();
  let scrolled = scrollY;
  const observer = new ResizeObserver(() => {
    const moved = place() - top;
    top += moved;
    // Not from scrollY, which the browser has already cut short if the page shrank.
    if (moved && inputs()?.contains(document.activeElement)) scrollTo(scrollX, scrolled + moved);
    scrolled = scrollY;
  });
  const onScroll = () => {
    if (place() === top) scrolled = scrollY;
  };
  observer.observe(page);
  addEventListener("scroll", onScroll, { passive: true });
  return () => {
    observer.disconnect();
    removeEventListener("scroll", onScroll);
  };
}
