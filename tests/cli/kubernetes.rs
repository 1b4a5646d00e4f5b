//! Kubernetes manifests and Strimzi resources.
