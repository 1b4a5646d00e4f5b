rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions are pinned by tag. Any other needs a commit id.
        actions/*: ref-pin
        "*": hash-pin
