"""Speed and memory of a release build, on generated inputs. docs/performance.md has the method."""
