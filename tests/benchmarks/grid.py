"""Working the club's grid in Chromium, and a bare Tabulator that is put in its place with the same rows."""

from tests.running import Server, chromium_options

# Each action waits for the next painted frame.
FRAMES = """async ([selector, counts]) => {
    const holder = document.querySelector(`${selector} .tabulator-tableholder`);
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const key = (name) => holder.dispatchEvent(new KeyboardEvent("keydown", { key: name, keyCode: 40, bubbles: true }));
    const find = document.querySelector("#find");
    const ours = selector === "#club-list";
    const actions = {
        scroll: () => (holder.scrollTop += 90),
        jump: (step) => (holder.scrollTop = (step * 7919 * 30) % holder.scrollHeight),
        arrow: () => key("ArrowDown"),
        sort: (step) => ours
            ? document.querySelectorAll(".heading-button")[1].click()
            : bare.setSort("name", step % 2 ? "asc" : "desc"),
        filter(step) {
            find.value = ["a", "an", "anb", ""][step % 4];
            if (ours) find.dispatchEvent(new Event("input"));
            else bare.setFilter("name", "like", find.value);
        },
    };
    for (const [action, count] of Object.entries(counts)) {
        for (let step = 0; step < count; step += 1) {
            actions[action](step);
            await frame();
        }
    }
}"""
BARE = """async () => {
    const { TabulatorFull } = await import("/library/tabulator.js");
    const { rows, columns } = JSON.parse(document.querySelector("#list-data").textContent);
    const element = Object.assign(document.createElement("div"), { id: "bare" });
    document.querySelector("#club-list").replaceWith(element);
    const keys = ["id", ...columns.map(({ key }) => key), "last_game", "change"];
    const definitions = keys.map((field) => ({ field, title: field, width: 90 }));
    window.bare = new TabulatorFull(element, { data: rows, columns: definitions, height: 500, selectableRange: 1 });
    await new Promise((resolve) => bare.on("tableBuilt", resolve));
}"""
ACTIONS = {"scroll": 20, "jump": 5, "arrow": 20, "sort": 2, "filter": 4}


def work(selector, script, folder, timed):
    from playwright.sync_api import sync_playwright  # here, or it would count as the ledger's memory

    server = Server(folder / "grid")
    server.start()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium_options()).new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/club")
        page.locator(".tabulator-row").first.wait_for()
        page.evaluate(script)
        page.locator(f"{selector} .tabulator-tableholder").click(position={"x": 200, "y": 200})
        timed(lambda: page.evaluate(FRAMES, [selector, ACTIONS]), once=True)
        assert page.locator(f"{selector} .tabulator-row").count()


def ours(folder, _size, timed):
    work("#club-list", "null", folder, timed)


def bare(folder, _size, timed):
    work("#bare", BARE, folder, timed)
