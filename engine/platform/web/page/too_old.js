// Runs before the rest of the page, in any browser at all.
window.pipitCanRun =
  "WebAssembly" in window &&
  "Tag" in WebAssembly &&
  "DecompressionStream" in window &&
  "OffscreenCanvas" in window &&
  "roundRect" in CanvasRenderingContext2D.prototype;
if (!window.pipitCanRun) {
  document.body.setAttribute("data-view", "game");
  document.getElementById("message-heading").textContent = "This browser is too old for Pipit";
  document.getElementById("message-detail").textContent =
    "It needs Chrome or Edge 99, Firefox 113, Safari 16.4, or a later version of one of them.";
}
