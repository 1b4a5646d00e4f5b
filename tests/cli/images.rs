//! What each image makes of its variables, command and mounted files.
