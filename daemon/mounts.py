"""Tells on which file systems Linux reports every change."""

import os
from functools import cached_property

import psutil

# On any other, such as NFS or a virtual machine's shared folder, another system may be writing.
LOCAL_KINDS = frozenset(
    {"bcachefs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"}
)


class Mounts:
    """As they are when first asked."""

    def is_local(self, real_path: str) -> bool:
        while real_path not in self._kinds and real_path != os.path.dirname(real_path):
            real_path = os.path.dirname(real_path)
        return self._kinds.get(real_path) in LOCAL_KINDS

    @cached_property
    def _kinds(self) -> dict[str, str]:
        try:
            return {mount.mountpoint: mount.fstype for mount in psutil.disk_partitions(all=True)}
        except OSError:
            return {}
