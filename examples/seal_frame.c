#include "gcm.h" /* from `make model TOP=aesflow_gcm NAME=gcm` */
int main(void) {
    gcm *core = gcm_open();
    gcm_trace(core, fopen("seal.vcd", "w"));
    core->in.rst = true;
    gcm_tick(core);
    core->in = (gcm_inputs){.s_axis_tdata = "headsecret text", .s_axis_tkeep = {0xff, 0xff}};
    core->in.key_valid = core->in.iv_valid = core->in.s_axis_tlast = core->in.m_axis_tready = true;
    core->in.aad_bytes = 4; /* of header; the key and the IV are left as zeros */
    for (gcm_outputs seen = {0}; !(seen.m_axis_tvalid && seen.m_axis_tlast);) {
        seen = core->out; /* what the next edge sees */
        gcm_tick(core);
        core->in.s_axis_tvalid &= !seen.s_axis_tready;
        core->in.s_axis_tvalid |= core->in.key_valid && seen.key_ready; /* the frame follows */
        core->in.key_valid &= !seen.key_ready;
        core->in.iv_valid &= !seen.iv_ready;
        fwrite(seen.m_axis_tdata, 16, seen.m_axis_tvalid, stdout);
    }
    gcm_close(core);
}
