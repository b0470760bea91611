/* One image for the RAM of soc_memory.v. The stack takes what is left. */
MEMORY { ram : ORIGIN = 0, LENGTH = 16K }

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > ram
    .data : { *(.rodata* .srodata* .data* .sdata* .sbss* .bss*) . = ALIGN(4); } > ram
}

stack_top = ORIGIN(ram) + LENGTH(ram);
ASSERT(stack_top - ADDR(.data) - SIZEOF(.data) >= 1K, "no room for the stack")
