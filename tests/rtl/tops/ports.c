#include "ports.h"

#define IN(field) offsetof(top_inputs, field)
#define OUT(field) offsetof(top_outputs, field)

void open_top(pins *p, const aesflow_model_type *type, rng *random) {
    static const pin inputs[] = {{"rst", IN(rst)},
                                 {"wipe", IN(wipe)},
                                 {"key_valid", IN(key.valid)},
                                 {"key", IN(key.bytes)},
                                 {"key_slot", IN(key.slot)},
                                 {"key_clear", IN(key.clear)},
                                 {"iv_valid", IN(iv_valid)},
                                 {"iv", IN(iv)},
                                 {"aad_bytes", IN(iv[AAD_BYTES_AT])},
                                 {"decrypt", IN(iv[DECRYPT_AT])},
                                 {"s_axis_tvalid", IN(s.valid)},
                                 {"s_axis_tdata", IN(s.data)},
                                 {"s_axis_tkeep", IN(s.keep)},
                                 {"s_axis_tlast", IN(s.last)},
                                 {"s_axis_tid", IN(s.id)},
                                 {"s_axis_tuser", IN(s.user)},
                                 {"m_axis_tready", IN(m_ready)},
                                 {0}};
    static const pin outputs[] = {{"key_ready", OUT(key_ready)},
                                  {"iv_ready", OUT(iv_ready)},
                                  {"s_axis_tready", OUT(s_ready)},
                                  {"m_axis_tvalid", OUT(m.valid)},
                                  {"m_axis_tdata", OUT(m.data)},
                                  {"m_axis_tkeep", OUT(m.keep)},
                                  {"m_axis_tlast", OUT(m.last)},
                                  {"m_axis_tid", OUT(m.id)},
                                  {"m_axis_tuser", OUT(m.user)},
                                  {"m_error", OUT(m_error)},
                                  {0}};
    pins_open(p, type, inputs, outputs, random);
}
