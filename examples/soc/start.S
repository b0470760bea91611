/* start.S: reset and interrupts, by PicoRV32's own rules. RAM starts as the image, with .bss in it. */

#define RETIRQ .insn r 0x0b, 0, 2, x0, x0, x0
#define MASKIRQ(mask) .insn r 0x0b, 0, 3, x0, mask, x0
#define AESFLOW_IRQ 3
#define EXIT 0x10000004

/* Does `operation` on each register that a C function may change. */
.macro each_scratch operation
    .set offset, 0
    .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
        \operation \register, offset(sp)
        .set offset, offset + 4
    .endr
.endm

.section .vectors, "ax"
.option norelax
.global _start
_start:
    j reset

.org 0x10
    addi sp, sp, -64
    each_scratch sw
    call on_interrupt
    each_scratch lw
    addi sp, sp, 64
    RETIRQ

reset:
    la sp, stack_top
    li t0, ~(1 << AESFLOW_IRQ)
    MASKIRQ(t0)
    call main
    li t0, EXIT
    sw a0, 0(t0)
1:  j 1b
