#include "kernel.h"

#include "bus.h"
#include "descriptors.h"
#include "options.h"
#include "port.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HANDLES = 64 };
#define LONGEST_WAIT_US UINT64_C(3600000000)

static struct handle {
    struct host *host; /* NULL: free */
    unsigned device, claimed;
} handles[MAX_HANDLES];

static bool detached[WIRE_MAX_DEVICES][MAX_CHANNELS];
static picos hosts_wake; /* no host runs before this */

unsigned kernel_detached_channels(void) {
    unsigned count = 0;
    for (unsigned i = 0; i < WIRE_MAX_DEVICES * MAX_CHANNELS; i++)
        count += detached[i / MAX_CHANNELS][i % MAX_CHANNELS];
    return count;
}

static bool close_handle(struct handle *handle) {
    *handle = (struct handle){0};
    return bus_forget((unsigned)(handle - handles));
}

void kernel_drop(const struct host *host) {
    for (struct handle *handle = handles; handle < handles + MAX_HANDLES; handle++) {
        if (handle->host == host)
            close_handle(handle);
    }
}

/* Events strike the host that is waiting: the link moves at no other time. */
static void strike(struct host *host, const struct event *event) {
    const unsigned device = (unsigned)(desk.device - desk.devices);
    switch (event->kind) {
    case EVENT_SIGNAL:
        kill(host->pid, (int)event->value);
        host->interrupted = true;
        host->killed |= event->value == SIGKILL;
        if (host->killed)
            port_release();
        break;
    case EVENT_PAUSE:
        hosts_wake = bus_now() + event->value * MS;
        break;
    case EVENT_UNPLUG:
        desk.device->unplugged = true;
        port_unplug();
        bus_abort(device, LIBUSB_TRANSFER_NO_DEVICE);
        break;
    case EVENT_USB_ERROR:
        bus_abort(device, LIBUSB_TRANSFER_ERROR);
        break;
    case EVENT_CONFIGURE:
        if (desk.fpga)
            fpga_configure(desk.fpga);
        break;
    case EVENT_SPOIL:
        if (desk.fpga)
            fpga_set(desk.fpga, DRIVE_SPOIL, ~desk.fpga->drive);
        break;
    }
}

/* Returns whether the serial port may have changed. */
static bool step(struct host *host, picos limit) {
    bus_step(limit);
    bool port_moved = port_run(bus_now());
    if (options.limit_s > 0 && (double)bus_now() > options.limit_s * (double)SECOND)
        fail("the command is still running after %g simulated seconds", options.limit_s);
    const picos stall = faults_take_stall();
    if (stall && hosts_wake < bus_now() + stall)
        hosts_wake = bus_now() + stall;
    for (struct event *event = options.events; event < options.events + options.event_count;
         event++) {
        if (counters.bytes_out + counters.bytes_in >= event->bytes) {
            event->bytes = UINT64_MAX;
            strike(host, event);
            port_moved = true;
        }
    }
    return port_moved;
}

/* Runs until the deadline, a signal, the end of one of the host's transfers, or one of these events
 * on the serial port. */
static void sleep_until(struct host *host, picos deadline, unsigned port_events) {
    bool port_ready = port_events && port_is_ready(port_events);
    while (!host->killed) {
        const bool paused = bus_now() < hosts_wake;
        if (!paused &&
            (bus_now() >= deadline || host->interrupted || bus_completed(host) || port_ready))
            return;
        if (step(host, paused ? hosts_wake : deadline) && port_events)
            port_ready = port_is_ready(port_events);
    }
}

static bool answer(const struct host *host, struct wire_reply reply, const void *data) {
    reply.now_ns = bus_now() / NS;
    return !host->killed && wire_send(host->socket, &reply, sizeof reply) &&
           wire_send(host->socket, data, reply.length);
}

static bool answer_result(const struct host *host, int result) {
    return answer(host, (struct wire_reply){.result = result}, NULL);
}

static bool serve_wait(struct host *host, const struct wire_request *request) {
    /* Even a poll takes time, so that a host that spins still gets on. */
    const uint64_t timeout_us = least(request->timeout_us, LONGEST_WAIT_US);
    const unsigned port_events = request->op == WIRE_PORT_WAIT ? request->value : 0;
    if (!request->flag) {
        counters.polls += timeout_us == 0;
        sleep_until(host, bus_now() + (timeout_us ? timeout_us : 1) * US, port_events);
    }
    if (host->interrupted) {
        host->interrupted = false;
        return answer_result(host, LIBUSB_ERROR_INTERRUPTED);
    }
    struct transfer *transfer = bus_completed(host);
    if (!transfer)
        return answer_result(host, LIBUSB_ERROR_TIMEOUT);

    bus_collect(transfer);
    const bool control = transfer->endpoint == 0;
    const bool reads = control || transfer->endpoint & LIBUSB_ENDPOINT_IN;
    const struct wire_reply reply = {.length = reads ? (uint32_t)transfer->actual : 0,
                                     .transfer = transfer->id,
                                     .status = transfer->status,
                                     .actual = (uint32_t)transfer->actual,
                                     .more = bus_completed(host) != NULL};
    const bool alive =
        answer(host, reply, transfer->data + (control ? LIBUSB_CONTROL_SETUP_SIZE : 0));
    free(transfer);
    return alive;
}

static bool serve_list(const struct host *host) {
    struct wire_device list[WIRE_MAX_DEVICES];
    uint32_t count = 0;
    for (unsigned i = 0; i < desk.count; i++) {
        const struct device *device = &desk.devices[i];
        if (!device->unplugged && device->chip.type != &BRIDGE)
            list[count++] =
                (struct wire_device){.descriptor = device_descriptor(device),
                                     .packet_bytes = (uint16_t)device->chip.packet_bytes,
                                     .number = (uint8_t)i,
                                     .channels = (uint8_t)device->chip.type->channels};
    }
    return answer(host, (struct wire_reply){.length = count * (uint32_t)sizeof *list}, list);
}

static int reset_device(unsigned device) {
    bus_abort(device, LIBUSB_TRANSFER_ERROR);
    chip_power_on(&desk.devices[device].chip);
    return 0;
}

static int open_device(struct host *host, unsigned device) {
    if (device >= desk.count || desk.devices[device].unplugged)
        return LIBUSB_ERROR_NO_DEVICE;
    if (options.no_permission)
        return LIBUSB_ERROR_ACCESS;
    for (int i = 0; i < MAX_HANDLES; i++) {
        if (!handles[i].host) {
            handles[i] = (struct handle){host, device, 0};
            return i;
        }
    }
    fail("the host has opened %d handles and closed none of them", MAX_HANDLES);
}

static bool is_claimed(unsigned device, unsigned channel) {
    bool claimed = options.busy && &desk.devices[device].chip.channels[channel] == desk.channel;
    for (unsigned i = 0; i < MAX_HANDLES; i++)
        claimed |= handles[i].device == device && handles[i].claimed >> channel & 1;
    return claimed;
}

static int change_interface(struct handle *handle, const struct wire_request *request) {
    const unsigned channel = request->value;
    if (channel >= desk.devices[handle->device].chip.type->channels)
        return LIBUSB_ERROR_NOT_FOUND;
    bool *driverless = &detached[handle->device][channel];
    const bool ours = handle->claimed >> channel & 1;
    const bool taken = is_claimed(handle->device, channel);
    const bool has_driver = !*driverless && !taken;
    switch (request->op) {
    case WIRE_HAS_DRIVER:
        return has_driver;
    case WIRE_DETACH:
        if (!has_driver)
            return LIBUSB_ERROR_NOT_FOUND;
        *driverless = true;
        return 0;
    case WIRE_ATTACH:
        if (has_driver || taken)
            return LIBUSB_ERROR_BUSY;
        *driverless = false;
        return 0;
    case WIRE_RELEASE:
        if (!ours)
            return LIBUSB_ERROR_NOT_FOUND;
        handle->claimed &= ~(1U << channel);
        *driverless = !request->flag;
        return 0;
    default:
        if (!ours && (taken || (has_driver && !request->flag)))
            return LIBUSB_ERROR_BUSY;
        handle->claimed |= 1U << channel;
        *driverless = true;
        return 0;
    }
}

/* Hands a transfer, its data already in place, to the bus. As in Linux, a request on the control
 * endpoint needs no claim. */
static int submit(struct transfer *transfer, const struct wire_request *request) {
    const struct handle *handle = &handles[request->handle];
    const unsigned endpoint = request->value;
    if (endpoint) {
        const unsigned channel = (endpoint - (endpoint & LIBUSB_ENDPOINT_IN ? 0x81 : 0x02)) / 2;
        if (channel >= desk.devices[handle->device].chip.type->channels ||
            (endpoint & 1) != (endpoint >> 7))
            return LIBUSB_ERROR_NOT_FOUND;
        if (!(handle->claimed >> channel & 1))
            fail("a transfer went to channel %c, which the host has not claimed",
                 (char)('A' + channel));
    }
    transfer->owner = handle->host;
    transfer->id = request->transfer;
    transfer->handle = request->handle;
    transfer->device = handle->device;
    transfer->endpoint = (uint8_t)endpoint;
    transfer->size = request->size;
    bus_submit(transfer, request->timeout_us * US);
    return 0;
}

/* Serves the calls that may be made to fail. A submitted transfer is taken from *transfer. */
static bool serve_call(struct host *host, const struct wire_request *request,
                       struct transfer **transfer) {
    if ((double)++counters.usb_calls == options.fail_call)
        return answer_result(host, LIBUSB_ERROR_IO);
    if (request->op == WIRE_CALL)
        return answer_result(host, 0);
    if (request->op == WIRE_LIST)
        return serve_list(host);
    if (request->op == WIRE_OPEN)
        return answer_result(host, open_device(host, request->value));

    struct handle *handle = &handles[request->handle];
    const struct device *device = &desk.devices[handle->device];
    if (device->unplugged)
        return answer_result(host, LIBUSB_ERROR_NO_DEVICE);
    if (request->op == WIRE_PRESENT)
        return answer_result(host, 0);
    if (request->op == WIRE_RESET)
        return answer_result(host, reset_device(handle->device));
    if (request->op != WIRE_SUBMIT)
        return answer_result(host, change_interface(handle, request));
    const int result = submit(*transfer, request);
    if (result == 0)
        *transfer = NULL;
    return answer_result(host, result);
}

static bool dispatch(struct host *host, const struct wire_request *request,
                     struct transfer **transfer) {
    if (request->op >= WIRE_CLOSE && request->op <= WIRE_SUBMIT &&
        (request->handle >= MAX_HANDLES || handles[request->handle].host != host))
        fail("the host used a handle that it had closed");
    switch (request->op) {
    case WIRE_MISUSE:
        fail("%s", (const char *)(*transfer)->data);
    case WIRE_CLOSE:
        if (close_handle(&handles[request->handle]))
            fail("the host closed a device with transfers in flight");
        return answer_result(host, 0);
    case WIRE_CANCEL:
        return answer_result(host,
                             bus_cancel(host, request->transfer) ? 0 : LIBUSB_ERROR_NOT_FOUND);
    case WIRE_WAIT:
    case WIRE_PORT_WAIT:
        return serve_wait(host, request);
    default:
        return serve_call(host, request, transfer);
    }
}

bool kernel_serve(struct host *host) {
    struct wire_request request;
    if (!wire_receive(host->socket, &request, sizeof request))
        return false;
    if (request.op > WIRE_MISUSE || request.length > WIRE_MAX_LENGTH ||
        (request.op == WIRE_SUBMIT && request.size > WIRE_MAX_LENGTH))
        fail("a request makes no sense: are two processes using one libusb context?");

    /* Only WIRE_SUBMIT needs more than the data, which ends in a zero. */
    const size_t room = request.length + (request.op == WIRE_SUBMIT ? request.size : 0) + 1;
    struct transfer *transfer = allocate(sizeof *transfer + room);
    const bool alive = wire_receive(host->socket, transfer->data, request.length) &&
                       dispatch(host, &request, &transfer);
    free(transfer);
    return alive;
}
