"""Getting each change to every browser. Delivery may fail; the log is the truth."""
