// Starts the page, or says why it cannot. It is no module, because a browser loads none from a file.

import("./page.js").catch((error) => {
  const status = document.getElementById("not-started");
  status.className = "error";
  if (location.protocol === "file:") {
    status.textContent =
      "A browser will not run this page from a file. It needs a web server: run " +
      "`python3 -m http.server` in its folder.";
  } else if (error instanceof TypeError) {
    status.textContent = "Part of the page did not arrive. Check your connection, and reload.";
  } else {
    status.textContent = `The page could not start (${error}).`;
  }
});
