"""The way in from the book: an index of chapter 1, and a companion to its exercises. Their words are in Markdown."""
