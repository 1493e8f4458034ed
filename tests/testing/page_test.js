// Uses the page that scripts/test-report makes, and leaves the verdict as its title.

try {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((found) => found.textContent).join("|");
  const click = (selector, index = 0) => all(selector)[index].click();
  const enter = (selector, value, event) => {
    all(selector)[0].value = value;
    all(selector)[0].dispatchEvent(new Event(event));
  };
  const expect = (selector, start) => {
    if (!text(selector).startsWith(start))
      throw Error(`${selector} has "${text(selector).slice(0, 200)}", not "${start}"`);
  };

  expect("#verdict", "101 failed, 29900 passed");
  expect("#count", "10001 of 10001 tests; the first 250 are shown");
  expect(".test button", "race.cl::<\/script><img src=x> &amp;|many.c::7|many.c::107|");
  expect("#matrix th small", "clforge built-in device|A|B|<i>C");
  expect(".test td + td small", "data-race");
  expect(".details .error", "race.cl:7:");
  expect(".details .source", "    7 | kernel void race(");
  if (all("img, b, i").length > 0) throw Error("the run's text became markup");

  click("#more");
  expect("#count", "10001 of 10001 tests; the first 500 are shown");
  enter("#text", "DATA-RACE", "input");
  expect("#count", "1 of");
  enter("#text", "log 4207;", "input");
  expect(".test td", "many.c::4207||pass|pass|crash");
  click(".test");
  expect(".details pre", "log 4207;");
  enter("#text", "", "input");

  click("#differ");
  expect("#count", "100 of");
  click("#summary input", 3);
  expect("#count", "0 of");
  click("#summary input", 3);
  click("#differ");
  click("#statuses [value=pass]");
  expect("#count", "101 of");
  enter("#kind", "kernel", "change");
  expect("#count", "1 of");
  document.title = "The page works.";
} catch (error) {
  document.title = `FAILED: ${error.message}`;
}
