//! The `web` task.

use std::path::Path;

use anyhow::{Result, bail};

pub fn run(out: &Path) -> Result<()> {
    bail!("there is no page to write to {} yet", out.display())
}
