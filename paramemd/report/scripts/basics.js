// Building elements. A string always becomes a text node, so stored text is never read as markup.

const byId = (id) => document.getElementById(id);

/** `what` is a tag and its classes, such as "p.quiet". Children that are false or empty are left out. */
function element(what, ...children) {
  const [tag, ...classes] = what.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

function button(classes, onclick, ...children) {
  return Object.assign(element(`button.${classes}`, ...children), { onclick });
}

/** Fills a container a page at a time, so that the size of a store does not slow the page down. */
function paged(container, items, size, draw, from = 0) {
  container.append(...items.slice(from, from + size).map(draw));
  const left = items.length - from - size;
  if (left > 0) {
    const next = Math.min(left, 4 * size);
    const more = button("more", () => {
      more.remove();
      paged(container, items, next, draw, from + size);
    }, next < left ? `Show ${number(next)} more of ${number(left)}` : `Show ${number(left)} more`);
    container.append(more);
  }
  return container;
}

const number = (value) => value.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

function day(date, parts = { day: "numeric", month: "short", year: "numeric" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** Lower case without accents, so that "jose" finds "José". */
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
