// The top of the page: totals, tiers, and what was learned or replaced lately.

const WEEKS = 26;

function drawTotals() {
  const shown = data.entities.filter((entity) => entity.shown);
  const active = (holder) => holder.passing.filter((fact) => !fact.until).length;
  const facts = counted(shown.reduce((sum, entity) => sum + active(entity), 0), "fact");
  const about = `${facts} about ${counted(shown.length, "entity", "entities")}`;
  const loose = active(memories) ? `, and ${counted(active(memories), "memory", "memories")}` : "";
  byId("totals").textContent = `${isFiltering() ? "Matching: " : ""}${about}${loose}`;
}

function drawTiers() {
  const facts = data.entities.flatMap((entity) => entity.worded);
  const counts = tierCounts(facts);
  const meanings = {
    hot: "used lately or often",
    warm: `used in ${data.tiers.warm_days} days`,
    cold: "still searchable",
  };
  const buttons = TIERS.map((tier) => {
    const choose = () => {
      filter.tier = filter.tier === tier ? null : tier;
      refresh();
      byId("tiers").querySelector(`button.${tier}`).focus();
    };
    const name = element("span", element("i.dot"), ` ${tier}`);
    const made = button(tier, choose, element("b", number(counts[tier])), name, element("small", meanings[tier]));
    return set(made, { "aria-pressed": filter.tier === tier });
  });
  byId("tiers").replaceChildren(element("div.tier-buttons", buttons), tierBar(facts));
}

function drawWeek() {
  const facts = [...data.entities, memories].flatMap((holder) => holder.passing);
  const isRecent = (date) => age(date) >= 0 && age(date) < 7;
  const learned = facts.filter((fact) => isRecent(fact.date));
  const ended = facts.filter((fact) => fact.until && isRecent(fact.until));
  // A replacement is one piece of news, told by the newer fact.
  const told = new Set(learned.filter((fact) => !fact.until));
  const news = [...told, ...ended.filter((fact) => !told.has(factsByRef.get(fact.successor)))];
  const when = (fact) => fact.until ?? fact.date;
  news.sort((one, other) => when(other).localeCompare(when(one)) || other.replaced.length - one.replaced.length);

  byId("week-note").textContent = `${number(learned.length)} learned, ${number(ended.length)} replaced`;
  byId("week").replaceChildren(news.length ? "" : element("p.quiet", "Nothing new in the last seven days."));
  paged(byId("week"), news, 25, (fact) => {
    const time = element("time", day(when(fact), { weekday: "short", day: "numeric", month: "short" }));
    return button(
      `news.${fact.holder.group}`,
      () => openEntity(fact.holder, fact),
      element("small", element("i.dot"), element("span", fact.holder.name), time),
      !fact.until && element("span.excerpt", marked(fact.text)),
      (fact.until ? [fact] : fact.replaced.slice(0, 2)).map((old) => element("s.excerpt", marked(old.text))),
    );
  });
  drawActivity(facts);
}

function drawActivity(facts) {
  const weeks = Array(WEEKS).fill(0);
  for (const fact of facts) {
    const ago = Math.floor(age(fact.date) / 7);
    if (ago in weeks) weeks[ago] += 1;
  }
  const bars = weeks.map((count, ago) => {
    const bar = element("span");
    bar.title = `${number(count)} learned ${ago ? `${counted(ago, "week")} ago` : "this week"}`;
    bar.style.height = `${(100 * count) / Math.max(1, ...weeks)}%`;
    return bar;
  });
  byId("activity").replaceChildren(...bars.reverse());
}
