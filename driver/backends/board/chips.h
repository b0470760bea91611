/* chips.h: finds the FTDI chips on the USB buses. It reads descriptors and moves no pin. */
#ifndef AESFLOW_CHIPS_H
#define AESFLOW_CHIPS_H

#include "catalog.h"

typedef struct {
    uint16_t product;
    uint8_t bus;
    uint8_t address;
} af_chip;

struct ftdi_context;
struct libusb_device;

/* A libusb context, the devices that it saw, and the one chosen among them. */
typedef struct {
    struct ftdi_context *ftdi;
    struct libusb_device **devices;
    struct libusb_device *device;
    af_chip chip;
    bool alone; /* no other attached chip could be this board's */
} af_choice;

/* A set of the product ids in catalog.h. */
typedef struct {
    uint16_t ids[AF_CHIP_TYPES];
    size_t count;
} af_products;

void af_add_product(af_products *products, uint16_t product);

/* Chooses the one chip that is one of `products` and fits the name's selector.
 * With several it fails and lists them. After success, call af_choice_free(). */
aesflow_err af_choose_chip(af_choice *out, const af_target *target, const af_products *products,
                           const af_name *name);
void af_choice_free(af_choice *choice);

aesflow_err af_list_chips(aesflow_list_fn *found, void *context);

/* "FT2232H" and so on, for a product id in catalog.h. */
const char *af_chip_name(uint16_t product);

/* Fails if the chosen chip cannot be opened for want of permission or of a descriptor. */
aesflow_err af_check_access(const af_choice *choice);

#endif
