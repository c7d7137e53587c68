// Makes an element like a new one, but leaves alone what its user has typed, ticked or opened.

const THE_USERS = ["open", "value", "checked", "selected", "aria-invalid"];

const callbacks = {
  // An element with data-keep is the page's own for as long as that value stays the same.
  beforeNodeMorphed: (old, fresh) =>
    old.dataset?.keep === undefined || old.dataset.keep !== fresh.dataset?.keep,
  beforeAttributeUpdated: (name, element) =>
    !THE_USERS.includes(name) || element.matches("button, [type=hidden]"),
};

export function morph(element, fresh) {
  if (!element) return;
  Idiomorph.morph(element, fresh, { callbacks });
  htmx.process(element);
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}
