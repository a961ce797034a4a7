"""Files of questions that other programs write: Moodle XML, GIFT, Aiken, tables and JSON."""
