// Drawing the page, and drawing it again as the filter changes.

function drawLists() {
  applyFilter();
  drawTotals();
  drawTiers();
  drawWeek();
  drawShelves();
}

function refresh() {
  document.body.classList.toggle("filtering", isFiltering());
  drawLists();
  placeGraph();
}

byId("filter").oninput = (event) => {
  filter.words = fold(event.target.value).split(/\s+/).filter(Boolean);
  refresh();
};

byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
};

document.onkeydown = (event) => {
  if (event.key === "/" && !panel.open && event.target !== byId("filter")) {
    event.preventDefault();
    byId("filter").focus();
  }
};

document.title = byId("title").textContent = `What ${data.agent ?? "your agent"} remembers`;
byId("today").textContent = day(data.today, { dateStyle: "full" });
byId("problems").append(...data.problems.map((problem) => element("p.hot", problem)));
drawLists();
startGraph();
