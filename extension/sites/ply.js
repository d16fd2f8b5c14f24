/** What an adapter's `shownPly` gives when the page's board has left the game's own moves. */
export const SIDE_LINE = "side line";
