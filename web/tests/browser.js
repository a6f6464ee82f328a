// Starts Chromium, Firefox or WebKit, each through its own WebDriver server on the PATH.

import { WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import remote from "selenium-webdriver/remote/index.js";

const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  // Chromium refuses to start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const BROWSERS = {
  chromium: ["chromedriver", { "goog:chromeOptions": { args: CHROMIUM_FLAGS } }],
  // Firefox has the dark theme, so that both themes are tested.
  firefox: [
    "geckodriver",
    { "moz:firefoxOptions": { args: ["--headless"], prefs: { "layout.css.prefers-color-scheme.content-override": 0 } } },
  ],
  // It has no headless mode, so it needs a display.
  webkit: ["WebKitWebDriver", {}],
};

export async function launch(name) {
  if (!Object.hasOwn(BROWSERS, name)) {
    throw new Error(`BROWSER: expected one of ${Object.keys(BROWSERS).join(", ")}, found ${name}`);
  }
  const [program, capabilities] = BROWSERS[name];
  const service = new remote.DriverService.Builder(program).setLoopback(true).build();
  const executor = new http.Executor(new http.HttpClient(await service.start()));
  const driver = WebDriver.createSession(executor, capabilities, () => service.kill());
  await driver.manage().window().setRect({ width: 1200, height: 1000 });
  return driver;
}
