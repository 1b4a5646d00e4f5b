//! The github, markdown and SARIF reports.
