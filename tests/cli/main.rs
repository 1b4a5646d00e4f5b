//! End-to-end tests: each runs the binary on a scratch project. They share one test binary, which links once.

mod cases;
mod check;
mod conf;
mod config;
mod docs;
mod jvm;
mod spring;
mod support;
