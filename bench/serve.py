"""Times the workbench in headless Chromium: a stroke on the valley, and opening and dragging a large map."""

import argparse
import contextlib
import itertools
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from measure import BINARY, REPOSITORY, header, row
from playwright.sync_api import Browser, Page, sync_playwright

STROKES = 30
EDITS = 200
DRAG_SECONDS = 5
MAP = "#best .map"

# Notes the milliseconds from each stroke's end to the frame after its first plan, and to that after its proof.
WATCH_STROKES = """() => {
    let began = 0;
    window.strokes = [];
    addEventListener("pointerup", () => { began = performance.now(); strokes.push({}); }, true);
    new MutationObserver(() => {
        const [stroke, { state }] = [strokes.at(-1), document.body.dataset];
        if (stroke && ["searching", "proven"].includes(state)) {
            requestAnimationFrame(() => {
                stroke.plan ??= performance.now() - began;
                if (state === "proven") stroke.proof ??= performance.now() - began;
            });
        }
    }).observe(document.body, { attributeFilter: ["data-state"] });
}"""
WATCH_FRAMES = """() => {
    window.frames_at = [];
    const note = (now) => { frames_at.push(now); requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""
EDIT = """async (edits) => {
    const budget = document.querySelector("#field-budget");
    for (let turn = edits; turn > 0; turn--) {
        budget.value = 180 + (turn % 7);
        budget.dispatchEvent(new Event("input"));
        await new Promise((resolve) => setTimeout(resolve, 30));
    }
}"""


@contextlib.contextmanager
def workbench(browser: Browser, *arguments: str) -> Iterator[tuple[Page, int]]:
    """A page of a new workbench, and its server's process."""
    command = [str(BINARY), "serve", "--no-open", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout is not None
        try:
            with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                page.goto(server.stdout.readline())
                yield page, server.pid
        finally:
            server.kill()


def on_map(page: Page, across: float, down: float) -> tuple[float, float]:
    box = page.locator(MAP).bounding_box()
    assert box is not None
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def spread(name: str, milliseconds: list[float]) -> None:
    row(
        [
            f"{name}: median, and worst of {len(milliseconds)}",
            f"{statistics.median(milliseconds):.0f} ms, {max(milliseconds):.0f} ms",
        ]
    )


def valley(browser: Browser, screenshot: Path | None) -> None:
    with workbench(browser) as (page, _):
        page.get_by_role("button", name="Firebreaks").click()
        page.wait_for_selector("[data-state=proven]")
        if screenshot:
            page.screenshot(path=screenshot, clip={"x": 0, "y": 0, "width": 1440, "height": 760})
        page.evaluate(WATCH_STROKES)
        for turn in range(STROKES):
            # Each stroke adds some sources, on a lattice over the whole valley.
            start = on_map(page, 0.1 + 0.15 * (turn % 6), 0.12 + 0.19 * (turn // 6))
            page.mouse.move(*start)
            page.mouse.down()
            page.mouse.move(start[0] + 20, start[1] + 10)
            page.mouse.up()
            page.wait_for_timeout(50)
            page.wait_for_selector("[data-state=proven]")
            page.wait_for_timeout(50)
            if page.evaluate("strokes.at(-1).plan"):
                page.evaluate("strokes.push({})")
                page.keyboard.press("Control+z")
                page.wait_for_timeout(50)
                page.wait_for_selector("[data-state=proven]")
                page.wait_for_timeout(50)
                page.evaluate("strokes.pop()")
        # A stroke on rock alone asks nothing new.
        strokes = [stroke for stroke in page.evaluate("strokes") if stroke]
    spread("Valley, from a stroke to a new plan", [stroke["plan"] for stroke in strokes])
    spread("Valley, from a stroke to its proof", [stroke["proof"] for stroke in strokes])


def mebibytes(process: int) -> int:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) // 1024 for line in lines if line.startswith("VmRSS"))


def large(browser: Browser, path: Path) -> None:
    began = time.perf_counter()
    with workbench(browser, str(path)) as (page, server):
        page.locator("#status", has_text="Paint a source").wait_for()
        row([f"{path.name}, from the command to the map", f"{time.perf_counter() - began:.2f} s"])
        page.locator("#field-budget").fill("180")
        page.get_by_role("radio", name="Area").check()
        page.mouse.move(*on_map(page, 0.4, 0.4))
        page.mouse.down()
        page.mouse.move(*on_map(page, 0.6, 0.6))
        page.mouse.up()
        began = time.perf_counter()
        page.wait_for_selector("[data-state=searching], [data-state=proven]")
        row(["From a stroke to the first plan", f"{time.perf_counter() - began:.2f} s"])

        page.get_by_role("radio", name="Move the map").check()
        for _ in range(3):
            page.locator("#best .in").click()
        x, y = on_map(page, 0.5, 0.5)
        page.mouse.move(x, y)
        page.mouse.down()
        page.evaluate(WATCH_FRAMES)
        began, step = time.perf_counter(), 0
        while time.perf_counter() - began < DRAG_SECONDS:
            step += 1
            page.mouse.move(x + abs(step % 100 - 50) * 3, y)
        frames, state = page.evaluate("[frames_at, document.body.dataset.state]")
        page.mouse.up()
        spread(
            f"A frame of a drag, while {state}", [late - early for early, late in zip(frames, frames[1:], strict=False)]
        )

        memory, rounds = [], [EDITS // 10, EDITS, EDITS]
        for edits in rounds:
            page.evaluate(EDIT, edits)
            page.wait_for_selector("[data-state=searching], [data-state=proven]")
            page.wait_for_timeout(2000)
            memory.append(f"{mebibytes(server)} MiB")
        counts = ", ".join(map(str, itertools.accumulate(rounds)))
        row([f"The server's memory during a search, after {counts} quick edits", ", ".join(memory)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    paris = REPOSITORY / "bench/data/movingai/Paris_0_1024.map"
    parser.add_argument("--map", type=Path, default=paris, help="the large map; without it, the valley alone is timed")
    parser.add_argument("--screenshot", type=Path, help="where to save the picture for the README")
    options = parser.parse_args()
    header("In the workbench", "Measured")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        valley(browser, options.screenshot)
        if options.map.exists():
            large(browser, options.map)


if __name__ == "__main__":
    main()
