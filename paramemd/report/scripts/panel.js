// One entity, with each fact's history and source line.

const FACTS_AT_ONCE = 40;
const panel = byId("panel");

function panelPart(title, content) {
  return element("section", element("h3.eyebrow", title), content);
}

function factList(title, facts, draw = (fact) => factView(fact)) {
  return facts.length && panelPart(title, paged(element("div"), facts, FACTS_AT_ONCE, draw));
}

/** What matches the filter comes first, after `first` if one fact was chosen. */
function openEntity(entity, first) {
  const matching = isFiltering() && (filter.tier || !isNamed(entity)) ? entity.passing : [];
  const leading = new Set(first ? [first] : matching);
  const rest = entity.active.filter((fact) => !leading.has(fact));
  const told = new Set([...entity.active.flatMap(historyOf), ...leading]);
  const tiers = (entity === memories ? [undefined] : TIERS).map((tier) => {
    const title = tier ? element(`span.${tier}`, element("i.dot"), ` ${tier}`) : "Current";
    return factList(title, rest.filter((fact) => fact.tier === tier));
  });
  const chip = (other) => button(`chip.${other.group}`, () => openEntity(other), element("i.dot"), other.name);
  const aliases = entity.aliases.length ? ` · also ${entity.aliases.join(", ")}` : "";
  const head = identity(entity, set(element("h2", entity.name), { id: "panel-title" }), entity.path + aliases);
  head.append(set(button("round", () => panel.close(), "×"), { "aria-label": "Close" }));

  panel.replaceChildren(
    element(
      "div",
      head,
      tierBar(entity.active),
      entity.neighbours.length && panelPart("Linked to", paged(element("div.chips"), entity.neighbours, 12, chip)),
      entity.notes && panelPart("Written by hand", element("p.notes", entity.notes)),
      factList(first ? "Chosen" : "Matching", [...leading]),
      tiers,
      factList("No longer true", entity.facts.filter((fact) => fact.until && !told.has(fact)), (fact) => factView(fact, [])),
    ),
  );
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
}

// Its content fills it, so only a click on the backdrop has the dialog itself as its target.
panel.onclick = (event) => event.target === panel && panel.close();
