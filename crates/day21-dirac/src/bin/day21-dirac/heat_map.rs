//! Draws the table of starting positions.
//!
//! Blue and orange stay distinct under the common kinds of colour blindness, and every cell also
//! says in words what its colour shows.

use aoc_harness::chart::Chart;

/// Who wins more universes from one pair of starts.
#[derive(Clone, Copy)]
pub struct Lead {
    /// 1 or 2.
    pub player: usize,
    /// Their share of the universes, from 50 to 100.
    pub percent: f64,
}

const CELL: (f64, f64) = (56.0, 44.0);
const CORNER: (f64, f64) = (110.0, 96.0);

/// The share that gets the strongest colour.
const STRONGEST: f64 = 80.0;

pub fn draw(grid: &[Vec<Lead>]) -> Chart {
    let (width, height) = (CELL.0 * grid.len() as f64, CELL.1 * grid.len() as f64);
    let (left, top) = CORNER;
    let title = "Dirac Dice: who wins more universes, and their share";
    // The title and the legend need the room of the puzzle's ten columns.
    let room = width.max(CELL.0 * 10.0);
    let mut chart = Chart::new(title, left + room + 24.0, top + height + 76.0);
    chart.text((left + width / 2.0, top - 34.0), "Player 2's start", "middle");
    chart.text((20.0, top + height / 2.0 - 4.0), "Player 1's", "");
    chart.text((20.0, top + height / 2.0 + 12.0), "start", "");

    for (row, leads) in grid.iter().enumerate() {
        let (number, y) = ((row + 1).to_string(), top + CELL.1 * row as f64);
        chart.text((left - 10.0, y + 26.0), &number, "end muted");
        chart.text((left + CELL.0 * (row as f64 + 0.5), top - 10.0), &number, "middle muted");
        for (column, &lead) in leads.iter().enumerate() {
            let x = left + CELL.0 * column as f64;
            chart.rectangle((x + 1.0, y + 1.0), CELL.0 - 2.0, CELL.1 - 2.0, &colour(lead));
            let centre = x + CELL.0 / 2.0;
            chart.text((centre, y + 19.0), &format!("P{}", lead.player), "middle black");
            chart.text((centre, y + 35.0), &format!("{:.1}%", lead.percent), "middle black");
        }
    }
    legend(&mut chart, (left, top + height + 20.0), room);
    chart
}

fn legend(chart: &mut Chart, (left, top): (f64, f64), width: f64) {
    const STEPS: i32 = 20;
    let swatch = width / f64::from(2 * STEPS + 1);
    for step in -STEPS..=STEPS {
        let percent = 50.0 + (STRONGEST - 50.0) * f64::from(step.abs()) / f64::from(STEPS);
        let lead = Lead { player: if step < 0 { 2 } else { 1 }, percent };
        let x = left + swatch * f64::from(step + STEPS);
        chart.rectangle((x, top), swatch + 0.5, 14.0, &colour(lead));
    }
    let y = top + 34.0;
    chart.text((left, y), &format!("Player 2 wins {STRONGEST}% or more"), "");
    chart.text((left + width / 2.0, y), "Even", "middle");
    chart.text((left + width, y), &format!("Player 1 wins {STRONGEST}% or more"), "end");
}

/// From near white to the player's colour, which is light enough to carry black text.
fn colour(lead: Lead) -> String {
    let full = if lead.player == 1 { [40.0, 135.0, 210.0] } else { [230.0, 130.0, 0.0] };
    let strength = ((lead.percent - 50.0) / (STRONGEST - 50.0)).min(1.0);
    let [red, green, blue] = full.map(|channel: f64| (245.0 + (channel - 245.0) * strength) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
