// The gallery's search, filters and full-size view. It is a plain script, since a page opened from disk cannot load modules.
"use strict";

(() => {
  /**
   * @typedef {object} Frame
   * @property {string} page The atlas page's file.
   * @property {{x: number, y: number, w: number, h: number}} frame
   * @property {{x: number, y: number}} anchor From the frame's top left.
   */

  /**
   * @template {HTMLElement} T
   * @param {string} id
   * @param {new () => T} kind
   * @returns {T}
   */
  function element(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
    return found;
  }

  /**
   * Letter case, accents and the choice between a space and an underscore make no difference to a search.
   * @param {string} text
   */
  function fold(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("_", " ");
  }

  const form = element("filters", HTMLFormElement);
  const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  const cards = [...document.querySelectorAll("article")].map((card) => ({
    card,
    text: fold([...card.querySelectorAll("h3, p, dd")].map((part) => part.textContent).join("\n")),
  }));

  function filter() {
    const chosen = controls.filter((control) => control.value !== "");
    // Each word is looked for by itself, and an id such as oak_s as a whole.
    const words = (chosen.find(({ name }) => name === "q")?.value ?? "").split(/\s+/).map(fold);
    const selects = chosen.filter(({ name }) => name !== "q");
    let shown = 0;
    for (const { card, text } of cards) {
      card.hidden =
        !words.every((word) => text.includes(word)) ||
        !selects.every(({ name, value }) => card.dataset[name]?.split(" ").includes(value));
      if (!card.hidden) shown++;
    }
    element("count", HTMLOutputElement).value = `${shown} of ${cards.length}`;
    element("nothing", HTMLElement).hidden = shown > 0;
    return chosen;
  }

  // The address holds the filters, so that a view can be linked to.
  function readAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    for (const control of controls) control.value = wanted.get(control.name) ?? "";
    filter();
  }

  /** @type {Frame[]} */
  let frames = [];
  const zoom = element("zoom", HTMLInputElement);
  const dialog = element("detail", HTMLDialogElement);

  /** @param {Frame} sprite */
  function picture({ page, frame, anchor }) {
    const pixels = document.createElement("i");
    pixels.style.width = `${frame.w}px`;
    pixels.style.height = `${frame.h}px`;
    pixels.style.background = `url("${encodeURI(page)}") ${-frame.x}px ${-frame.y}px`;
    pixels.style.zoom = zoom.value;
    const mark = pixels.appendChild(document.createElement("b"));
    mark.style.left = `${anchor.x}px`;
    mark.style.top = `${anchor.y}px`;
    mark.style.scale = `${1 / zoom.valueAsNumber}`;
    return pixels;
  }

  function drawStage() {
    element("scale", HTMLOutputElement).value = `${zoom.value}×`;
    element("stage", HTMLElement).replaceChildren(...frames.map(picture));
  }

  /** @param {Event} event */
  function open({ target }) {
    const button = target instanceof Element ? target.closest("button") : null;
    const facts = button?.nextElementSibling;
    if (!button || !facts) return;
    frames = JSON.parse(button.dataset.frames ?? "[]");
    const about = element("about", HTMLElement);
    about.className = button.parentElement?.className ?? "";
    about.replaceChildren(facts.cloneNode(true));
    // A small sprite would otherwise open smaller than its thumbnail.
    zoom.valueAsNumber = Math.max(Math.floor(160 / Math.max(...frames.map(({ frame }) => Math.max(frame.w, frame.h)))), 1);
    // Only the live viewer has a map.
    const find = element("find", HTMLAnchorElement);
    find.hidden = !document.querySelector('nav a[href="map.html"]');
    find.href = `map.html#${new URLSearchParams({ prop: button.parentElement?.dataset.id ?? "" })}`;
    drawStage();
    dialog.showModal();
  }

  form.addEventListener("input", () => {
    history.replaceState(null, "", `#${new URLSearchParams(filter().map(({ name, value }) => [name, value]))}`);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", readAddress);
  element("cards", HTMLElement).addEventListener("click", open);
  zoom.addEventListener("input", drawStage);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  readAddress();
})();
