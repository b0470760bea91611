/* groups.h: the groups of cases, and running them all. */
#ifndef TOPS_GROUPS_H
#define TOPS_GROUPS_H

#include "modes.h"

/* The rows of a list in the generated top_rows.h, as `static const top_config configs[]`. */
#define DECLARE_MODEL(name, ...) extern const aesflow_model_type aesflow_model_of_top_##name;
#define ROW(name, top, ...) {#name, &aesflow_model_of_top_##name, &top##_mode, __VA_ARGS__},
#define DEFINE_CONFIGS(rows) rows(DECLARE_MODEL) static const top_config configs[] = {rows(ROW)}

/* Runs every case on each configuration, or on the one named. Returns the exit status. */
int run_configurations(const top_config *configs, size_t count, const char *only);

/* Each runs the cases that suit the configuration, and returns how many failed. */
int run_vector_cases(const top_config *config);
int run_slot_cases(const top_config *config);
int run_stream_cases(const top_config *config);
int run_iv_cases(const top_config *config);
int run_gcm_cases(const top_config *config);
int run_gcm_vector_cases(const top_config *config);
int run_gcm_timing_cases(const top_config *config);
int run_reset_cases(const top_config *config);
int run_timing_cases(const top_config *config);

#endif
