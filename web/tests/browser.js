// Starts Chromium, Firefox or WebKit, each through its own WebDriver server on the PATH.
//
// The last two need a display. WebKit has no headless mode, and Firefox's has no pictures on its clipboard.

import { WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import remote from "selenium-webdriver/remote/index.js";

const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--force-prefers-reduced-motion",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  // Chromium refuses to start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const FIREFOX_PREFERENCES = {
  // The dark theme, so that both themes are tested.
  "layout.css.prefers-color-scheme.content-override": 0,
  "ui.prefersReducedMotion": 1,
  // The driver turns this off, but a visitor has it on.
  "security.fileuri.strict_origin_policy": true,
};

const BROWSERS = {
  chromium: ["chromedriver", { "goog:chromeOptions": { args: CHROMIUM_FLAGS } }],
  firefox: [
    "geckodriver",
    {
      "moz:firefoxOptions": { prefs: FIREFOX_PREFERENCES },
      // Otherwise it would wait for the scripts that a test holds back.
      pageLoadStrategy: "eager",
    },
  ],
  webkit: ["WebKitWebDriver", {}],
};

export async function launch(name) {
  if (!Object.hasOwn(BROWSERS, name)) {
    throw new Error(`BROWSER: expected one of ${Object.keys(BROWSERS).join(", ")}, found ${name}`);
  }
  const [program, capabilities] = BROWSERS[name];
  // Without a graphics card, WebKit's compositing takes longer than the tests themselves.
  const environment = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const service = new remote.DriverService.Builder(program).setLoopback(true).setEnvironment(environment).build();
  const executor = new http.Executor(new http.HttpClient(await service.start()));
  const driver = WebDriver.createSession(executor, capabilities, () => service.kill());
  await driver.manage().window().setRect({ width: 1200, height: 1000 });
  return driver;
}
