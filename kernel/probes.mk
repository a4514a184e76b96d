# SPDX-License-Identifier: GPL-2.0
# Interfaces drift within a series of kernels, and distributions backport them. So the headers are asked, and not the
# version. A name is defined as LIMEN_HAS_name if any of the headers has it as a word.
limen_has = $(shell grep -qsw '$(1)' $(addprefix $(srctree)/include/linux/,$(2)) && echo -DLIMEN_HAS_$(1))

ccflags-y += $(call limen_has,ftrace_regs_get_argument,ftrace.h ftrace_regs.h) \
	     $(call limen_has,device_set_driver_override,device.h) \
	     $(call limen_has,dma_iommu,device.h) \
	     $(call limen_has,DEV_FLAG_DMA_IOMMU,device.h) \
	     $(call limen_has,DEV_FLAG_DMA_SKIP_SYNC,device.h) \
	     $(call limen_has,map_phys,dma-map-ops.h) \
	     $(call limen_has,iommu_map_atomic,iommu.h) \
	     $(call limen_has,iommu_paging_domain_alloc,iommu.h) \
	     $(call limen_has,shrinker_alloc,shrinker.h) \
	     $(call limen_has,gro_receive_skb,netdevice.h) \
	     $(call limen_has,tcx_ingress,netdevice.h)

ccflags-y += $(shell grep -qw seqlock_t $(srctree)/include/linux/fs_struct.h && echo -DLIMEN_HAS_fs_seqlock)
ccflags-y += $(shell grep -A1 '__inet_lookup_established.*net,$$' $(srctree)/include/net/inet_hashtables.h | \
		     grep -qw inet_hashinfo && echo -DLIMEN_HAS_hashinfo_argument)
