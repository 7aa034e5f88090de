"""What a phone shows, as a tree of plain values. `static/page.js` draws the tree and sends back the taps."""
