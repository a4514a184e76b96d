kind: SeccompProfile
metadata:
  name: base
spec:
  defaultAction: &log SCMP_ACT_LOG
  syscalls:
    - action: SCMP_ACT_ALLOW
      names: [read, "write"]
---
kind: SeccompProfile
metadata:
  name: app
spec:
  defaultAction: SCMP_ACT_ERRNO
  baseProfileName: base
  syscalls:
    - action: SCMP_ACT_ALLOW # to start
      names:
        - execve
