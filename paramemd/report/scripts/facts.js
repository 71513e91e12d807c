// The pieces that several parts of the page show: a fact, an entity's name, a bar of tiers.

/** A text with the filter's words marked. */
function marked(text) {
  const span = Object.assign(element("span"), { dir: "auto" });
  const escaped = filter.words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = escaped.length ? text.split(new RegExp(`(${escaped.join("|")})`, "i")) : [text];
  parts.forEach((part, at) => span.append(at % 2 ? element("mark", part) : part));
  return span;
}

function tierBar(facts) {
  const counts = tierCounts(facts);
  const parts = TIERS.filter((tier) => counts[tier]).map((tier) => {
    const part = element(`span.${tier}`);
    part.style.flexGrow = counts[tier];
    return part;
  });
  return Object.assign(element("span.bar", parts), { title: TIERS.map((tier) => `${counts[tier]} ${tier}`).join(", ") });
}

function identity(entity, name, detail) {
  const words = entity.name.match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const initials = words.slice(0, 2).map((word) => [...word][0].toUpperCase()).join("");
  const lines = element("span", name, element("small", detail));
  return element(`span.identity.${entity.group}`, element("span.avatar", initials), lines);
}

function factView(fact, history = historyOf(fact)) {
  const details = [
    fact.until ? `${day(fact.date)} to ${day(fact.until)}` : day(fact.date),
    fact.category,
    fact.repeats && `said ${fact.repeats + 1} times`,
    fact.pinned && "pinned",
    fact.provisional && "provisional",
  ];
  const place = fact.path && element("cite", fact.line ? `${fact.path}:${fact.line}` : fact.path);
  return element(
    fact.until ? "article.fact.retired" : "article.fact",
    element("p", marked(fact.text)),
    element("p.details", element("span", details.filter(Boolean).join(" · ")), element("code", fact.ref)),
    fact.wording ? element("blockquote", fact.wording, place) : place,
    history.length && paged(element("div.earlier"), history, 5, (earlier) => factView(earlier, [])),
  );
}
