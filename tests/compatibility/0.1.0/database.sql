BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('004');
CREATE TABLE events (
	job_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	type VARCHAR NOT NULL, 
	document JSON, 
	CONSTRAINT pk_events PRIMARY KEY (job_id, number), 
	CONSTRAINT fk_events_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',1,'state','{"type": "state", "state": "queued", "attempt": 0, "worker": null, "error": null, "at": "2026-12-25T11:30:43.672939Z"}');
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',2,'state','{"type": "state", "state": "running", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:43.836307Z"}');
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',3,'plan','{"type": "plan", "configurations": [{"index": 0, "cipher": "lea-128", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}, {"index": 1, "cipher": "hight", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}]}');
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',4,'point',NULL);
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',5,'progress','{"type": "progress", "done": 1, "total": 2, "unit": "points", "per_second": null}');
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',6,'point',NULL);
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',7,'progress','{"type": "progress", "done": 2, "total": 2, "unit": "points", "per_second": null}');
INSERT INTO "events" VALUES('c4f9918de82c44819efadb939dd4dd2a',8,'state','{"type": "state", "state": "succeeded", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:44.032757Z"}');
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',1,'state','{"type": "state", "state": "queued", "attempt": 0, "worker": null, "error": null, "at": "2026-12-25T11:30:44.063064Z"}');
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',2,'state','{"type": "state", "state": "running", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:44.181414Z"}');
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',3,'plan','{"type": "plan", "configurations": [{"index": 0, "cipher": "lea-128", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}, {"index": 1, "cipher": "hight", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}]}');
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',4,'point',NULL);
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',5,'point',NULL);
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',6,'progress','{"type": "progress", "done": 2, "total": 2, "unit": "points", "per_second": null}');
INSERT INTO "events" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',7,'state','{"type": "state", "state": "succeeded", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:44.307345Z"}');
INSERT INTO "events" VALUES('9fdff0826aa14208b6c1855dd96b9a2e',1,'state','{"type": "state", "state": "queued", "attempt": 0, "worker": null, "error": null, "at": "2026-12-25T11:30:44.344784Z"}');
INSERT INTO "events" VALUES('9fdff0826aa14208b6c1855dd96b9a2e',2,'state','{"type": "state", "state": "running", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:44.447224Z"}');
INSERT INTO "events" VALUES('9fdff0826aa14208b6c1855dd96b9a2e',3,'progress','{"type": "progress", "done": 9, "total": 9, "unit": "bytes", "per_second": null}');
INSERT INTO "events" VALUES('9fdff0826aa14208b6c1855dd96b9a2e',4,'result','{"type": "result", "result": {"kind": "crypt", "engine": "x86", "variant": "avx2-vaes", "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "iv": "3d66ac6a0fd3a5a11b63f0c8", "input_bytes": 9, "output_bytes": 25, "seconds": 0.0014885610007695504, "notes": ["The IV was drawn at random and is not in the output. Keep it: decryption needs it."]}}');
INSERT INTO "events" VALUES('9fdff0826aa14208b6c1855dd96b9a2e',5,'state','{"type": "state", "state": "succeeded", "attempt": 1, "worker": "worker", "error": null, "at": "2026-12-25T11:30:44.607236Z"}');
CREATE TABLE files (
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	size BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (id), 
	CONSTRAINT fk_files_owner_id FOREIGN KEY(owner_id) REFERENCES users (id)
);
INSERT INTO "files" VALUES('011699be8fa7425b98d24ac1b0c17321','admin',9,'2026-12-25 11:30:43.639836','2026-12-26 11:30:43.637798');
INSERT INTO "files" VALUES('d69474a3ed7f4ffba521064e49ea4921','admin',25,'2026-12-25 11:30:44.564040','2026-12-26 11:30:44.562152');
CREATE TABLE job_terms (
	job_number INTEGER NOT NULL, 
	terms VARCHAR NOT NULL, 
	CONSTRAINT pk_job_terms PRIMARY KEY (job_number), 
	CONSTRAINT fk_job_terms_job_number FOREIGN KEY(job_number) REFERENCES jobs (number) ON DELETE CASCADE
);
INSERT INTO "job_terms" VALUES(1,'
author=admin
cipher=hight
cipher=lea-128
device=amd epyc
engine=x86
id=c4f9918de82c44819efadb939dd4dd2a
kind=benchmark
label=branch=main
label=commit=0123abc
origin=submitted
variant=avx2
');
INSERT INTO "job_terms" VALUES(2,'
author=admin
cipher=hight
cipher=lea-128
device=amd epyc
engine=x86
id=7a3bb6925b7b4d4fbde6ebee1b7baa0b
kind=benchmark
label=branch=main
label=commit=0123abc
origin=submitted
variant=avx2
');
INSERT INTO "job_terms" VALUES(3,'
author=admin
cipher=aria-128
device=amd epyc
engine=x86
id=9fdff0826aa14208b6c1855dd96b9a2e
kind=encrypt
origin=submitted
variant=avx2-vaes
');
CREATE TABLE jobs (
	number INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	spec JSON NOT NULL, 
	seal BLOB, 
	idempotency_digest VARCHAR, 
	request_digest VARCHAR, 
	input_id VARCHAR, 
	output_id VARCHAR, 
	state VARCHAR NOT NULL, 
	engine VARCHAR NOT NULL, 
	device JSON, 
	progress JSON, 
	result JSON, 
	error VARCHAR, 
	last_event INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	worker_name VARCHAR, 
	created_at DATETIME NOT NULL, 
	started_at DATETIME, 
	finished_at DATETIME, origin VARCHAR DEFAULT 'submitted' NOT NULL, note VARCHAR DEFAULT '' NOT NULL, pinned BOOLEAN DEFAULT 0 NOT NULL, accepted_branch VARCHAR, accepted_by VARCHAR, 
	CONSTRAINT pk_jobs PRIMARY KEY (number), 
	CONSTRAINT uq_jobs_id UNIQUE (id), 
	CONSTRAINT uq_jobs_owner_id_idempotency_digest UNIQUE (owner_id, idempotency_digest), 
	CONSTRAINT fk_jobs_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT fk_jobs_input_id FOREIGN KEY(input_id) REFERENCES files (id) ON DELETE SET NULL, 
	CONSTRAINT fk_jobs_output_id FOREIGN KEY(output_id) REFERENCES files (id) ON DELETE SET NULL
);
INSERT INTO "jobs" VALUES(1,'c4f9918de82c44819efadb939dd4dd2a','admin','benchmark',0,'{"engine": "auto", "labels": {"branch": "main", "commit": "0123abc"}, "kind": "benchmark", "ciphers": ["lea-128", "hight"], "mode": "ctr", "operation": "encrypt", "scope": "kernel", "axes": {"variant": null, "bytes": [65536], "threads": null, "blocks": null, "streams": null}, "sampling": {"min_samples": 5, "target_spread": 1.0, "max_seconds": 0.5}, "fan_out": false, "blocks_per_thread": null, "autotune": false, "kernels": []}',NULL,NULL,NULL,NULL,NULL,'succeeded','x86','{"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}','{"type": "progress", "done": 2, "total": 2, "unit": "points", "per_second": null}',NULL,NULL,8,1,'worker','2026-12-25 11:30:43.671830','2026-12-25 11:30:43.830183','2026-12-25 11:30:44.031345','submitted','',0,NULL,NULL);
INSERT INTO "jobs" VALUES(2,'7a3bb6925b7b4d4fbde6ebee1b7baa0b','admin','benchmark',0,'{"engine": "auto", "labels": {"branch": "main", "commit": "0123abc"}, "kind": "benchmark", "ciphers": ["lea-128", "hight"], "mode": "ctr", "operation": "encrypt", "scope": "kernel", "axes": {"variant": null, "bytes": [65536], "threads": null, "blocks": null, "streams": null}, "sampling": {"min_samples": 5, "target_spread": 1.0, "max_seconds": 0.5}, "fan_out": false, "blocks_per_thread": null, "autotune": false, "kernels": []}',NULL,NULL,NULL,NULL,NULL,'succeeded','x86','{"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}','{"type": "progress", "done": 2, "total": 2, "unit": "points", "per_second": null}',NULL,NULL,7,1,'worker','2026-12-25 11:30:44.062302','2026-12-25 11:30:44.179205','2026-12-25 11:30:44.306148','submitted','',0,NULL,NULL);
INSERT INTO "jobs" VALUES(3,'9fdff0826aa14208b6c1855dd96b9a2e','admin','encrypt',1,'{"engine": "auto", "labels": {}, "kind": "encrypt", "cipher": "aria-128", "mode": "gcm", "iv": null, "aad": null, "padding": "pkcs7", "input": "011699be8fa7425b98d24ac1b0c17321"}',NULL,NULL,NULL,'011699be8fa7425b98d24ac1b0c17321','d69474a3ed7f4ffba521064e49ea4921','succeeded','x86','{"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}','{"type": "progress", "done": 9, "total": 9, "unit": "bytes", "per_second": null}','{"kind": "crypt", "engine": "x86", "variant": "avx2-vaes", "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "iv": "3d66ac6a0fd3a5a11b63f0c8", "input_bytes": 9, "output_bytes": 25, "seconds": 0.0014885610007695504, "notes": ["The IV was drawn at random and is not in the output. Keep it: decryption needs it."]}',NULL,5,1,'worker','2026-12-25 11:30:44.344334','2026-12-25 11:30:44.445406','2026-12-25 11:30:44.602818','submitted','',0,NULL,NULL);
CREATE TABLE kernels (
	sha256 VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	CONSTRAINT pk_kernels PRIMARY KEY (sha256)
);
CREATE TABLE measurements (
	job_number INTEGER NOT NULL, 
	series_id VARCHAR NOT NULL, 
	branch VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	gbps DOUBLE NOT NULL, 
	spread DOUBLE NOT NULL, 
	samples INTEGER NOT NULL, 
	CONSTRAINT pk_measurements PRIMARY KEY (job_number, series_id), 
	CONSTRAINT fk_measurements_job_number FOREIGN KEY(job_number) REFERENCES jobs (number) ON DELETE CASCADE, 
	CONSTRAINT fk_measurements_series_id FOREIGN KEY(series_id) REFERENCES series (id) ON DELETE CASCADE
);
INSERT INTO "measurements" VALUES(1,'3f7432d4cb24c671689c','main','2026-12-25 11:30:44.035420',8.27956611735057279588e+00,1.9341028677790228496e-01,5);
INSERT INTO "measurements" VALUES(1,'895978cf51bc7dbcf8d3','main','2026-12-25 11:30:44.035420',1.01505415383041306396e+01,6.75286376642087737831e-02,5);
INSERT INTO "measurements" VALUES(2,'3f7432d4cb24c671689c','main','2026-12-25 11:30:44.310216',1.38693764125385978759e+01,6.53556090382931276216e-02,5);
INSERT INTO "measurements" VALUES(2,'895978cf51bc7dbcf8d3','main','2026-12-25 11:30:44.310216',1.61196782145222634592e+01,1.15604373814622053695e-02,5);
CREATE TABLE password_attempts (
	id VARCHAR NOT NULL, 
	name_digest VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_password_attempts PRIMARY KEY (id)
);
CREATE TABLE points (
	job_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	event_number INTEGER NOT NULL, 
	status VARCHAR NOT NULL, 
	document JSON NOT NULL, 
	CONSTRAINT pk_points PRIMARY KEY (job_id, position), 
	CONSTRAINT uq_points_job_id_event_number UNIQUE (job_id, event_number), 
	CONSTRAINT fk_points_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "points" VALUES('c4f9918de82c44819efadb939dd4dd2a',0,4,'ok','{"index": 0, "cipher": "lea-128", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}, "status": "ok", "reason": null, "verified": true, "gbps": 10.15054153830413, "cycles_per_byte": 1.7567535616409315, "median_seconds": 5.165123437222974e-05, "spread": 0.06752863766420877, "samples_seconds": [4.261082813172834e-05, 0.00014995212499968602, 5.2732000000332846e-05, 5.165123437222974e-05, 4.924406250950142e-05], "converged": true, "throttled": false, "limit": null, "launch": {"threads": 1, "blocks": null, "streams": null, "registers": null, "shared_bytes": null, "local_bytes": null, "occupancy": null, "l2_flushed": false, "compiler": "GNU 12.2.0", "source_hash": "5c2604d4ef8f243fad56f377d07ff1432d9b46094267d943abca5c480492bc6d"}, "clocks": {"core_mhz": 2229, "max_core_mhz": null, "memory_mhz": null, "throttle_reasons": [], "source": "a chain of one-cycle additions, timed right after the samples"}, "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "measured_at": "2026-12-25T11:30:43.909359Z"}');
INSERT INTO "points" VALUES('c4f9918de82c44819efadb939dd4dd2a',1,6,'ok','{"index": 1, "cipher": "hight", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}, "status": "ok", "reason": null, "verified": true, "gbps": 8.279566117350573, "cycles_per_byte": 1.9315021793820004, "median_seconds": 6.332312497647763e-05, "spread": 0.19341028677790228, "samples_seconds": [6.844178125220424e-05, 6.332312497647763e-05, 5.1794624994272453e-05, 8.406200001331854e-05, 5.619443749083075e-05], "converged": true, "throttled": false, "limit": null, "launch": {"threads": 1, "blocks": null, "streams": null, "registers": null, "shared_bytes": null, "local_bytes": null, "occupancy": null, "l2_flushed": false, "compiler": "GNU 12.2.0", "source_hash": "5c2604d4ef8f243fad56f377d07ff1432d9b46094267d943abca5c480492bc6d"}, "clocks": {"core_mhz": 1999, "max_core_mhz": null, "memory_mhz": null, "throttle_reasons": [], "source": "a chain of one-cycle additions, timed right after the samples"}, "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "measured_at": "2026-12-25T11:30:43.940380Z"}');
INSERT INTO "points" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',0,4,'ok','{"index": 0, "cipher": "lea-128", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}, "status": "ok", "reason": null, "verified": true, "gbps": 16.119678214522263, "cycles_per_byte": 1.4670268032208889, "median_seconds": 3.252471873338436e-05, "spread": 0.011560437381462205, "samples_seconds": [3.2871624995323145e-05, 3.223293751375422e-05, 3.379618749477231e-05, 3.2495625021056185e-05, 3.252471873338436e-05], "converged": true, "throttled": false, "limit": null, "launch": {"threads": 1, "blocks": null, "streams": null, "registers": null, "shared_bytes": null, "local_bytes": null, "occupancy": null, "l2_flushed": false, "compiler": "GNU 12.2.0", "source_hash": "5c2604d4ef8f243fad56f377d07ff1432d9b46094267d943abca5c480492bc6d"}, "clocks": {"core_mhz": 2956, "max_core_mhz": null, "memory_mhz": null, "throttle_reasons": [], "source": "a chain of one-cycle additions, timed right after the samples"}, "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "measured_at": "2026-12-25T11:30:44.218391Z"}');
INSERT INTO "points" VALUES('7a3bb6925b7b4d4fbde6ebee1b7baa0b',1,5,'ok','{"index": 1, "cipher": "hight", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}, "status": "ok", "reason": null, "verified": true, "gbps": 13.869376412538598, "cycles_per_byte": 1.7188948724794484, "median_seconds": 3.7801843745910446e-05, "spread": 0.06535560903829313, "samples_seconds": [3.981434375077697e-05, 3.715656248459709e-05, 3.7801843745910446e-05, 3.962712500538146e-05, 3.677459375239778e-05], "converged": true, "throttled": false, "limit": null, "launch": {"threads": 1, "blocks": null, "streams": null, "registers": null, "shared_bytes": null, "local_bytes": null, "occupancy": null, "l2_flushed": false, "compiler": "GNU 12.2.0", "source_hash": "5c2604d4ef8f243fad56f377d07ff1432d9b46094267d943abca5c480492bc6d"}, "clocks": {"core_mhz": 2980, "max_core_mhz": null, "memory_mhz": null, "throttle_reasons": [], "source": "a chain of one-cycle additions, timed right after the samples"}, "device": {"engine": "x86", "model": "AMD EPYC", "features": ["aes", "avx2", "vaes"], "cores": 2, "memory_bytes": 25273536512, "driver": null, "emulated": false}, "measured_at": "2026-12-25T11:30:44.233541Z"}');
CREATE TABLE series (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	cipher VARCHAR NOT NULL, 
	variant VARCHAR NOT NULL, 
	mode VARCHAR NOT NULL, 
	operation VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	device VARCHAR NOT NULL, 
	configuration JSON NOT NULL, 
	min_effect DOUBLE, 
	runs INTEGER NOT NULL, 
	best_gbps DOUBLE NOT NULL, 
	best_job_id VARCHAR NOT NULL, 
	last_gbps DOUBLE NOT NULL, 
	last_at DATETIME NOT NULL, 
	CONSTRAINT pk_series PRIMARY KEY (id)
);
INSERT INTO "series" VALUES('3f7432d4cb24c671689c','hight/ctr/encrypt/x86/avx2/kernel/64KiB','hight','avx2','ctr','encrypt','kernel','AMD EPYC','{"index": 0, "cipher": "hight", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}',NULL,2,1.38693764125385978759e+01,'7a3bb6925b7b4d4fbde6ebee1b7baa0b',1.38693764125385978759e+01,'2026-12-25 11:30:44.310216');
INSERT INTO "series" VALUES('895978cf51bc7dbcf8d3','lea-128/ctr/encrypt/x86/avx2/kernel/64KiB','lea-128','avx2','ctr','encrypt','kernel','AMD EPYC','{"index": 0, "cipher": "lea-128", "engine": "x86", "variant": "avx2", "mode": "ctr", "operation": "encrypt", "scope": "kernel", "bytes": 65536, "threads": null, "blocks": null, "streams": null, "parameters": {}}',NULL,2,1.61196782145222634592e+01,'7a3bb6925b7b4d4fbde6ebee1b7baa0b',1.61196782145222634592e+01,'2026-12-25 11:30:44.310216');
CREATE TABLE shares (
	id INTEGER NOT NULL, 
	job_id VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	engine VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	reported INTEGER NOT NULL, 
	lost_messages INTEGER NOT NULL, 
	lane VARCHAR NOT NULL, 
	queued_at DATETIME NOT NULL, 
	worker_id VARCHAR, 
	published_at DATETIME, 
	lease_expires_at DATETIME, 
	progress JSON, 
	result JSON, 
	CONSTRAINT pk_shares PRIMARY KEY (id), 
	CONSTRAINT uq_shares_job_id_number UNIQUE (job_id, number), 
	CONSTRAINT fk_shares_job_id FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
CREATE TABLE tokens (
	id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	parent_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, custom_kernels BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (id), 
	CONSTRAINT uq_tokens_digest UNIQUE (digest), 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id), 
	CONSTRAINT fk_tokens_parent_id FOREIGN KEY(parent_id) REFERENCES tokens (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('admin','api','admin','2438b1fb944f21041815da09e017655b85536b78d6a520a4d1d13439f6eee9f7','admin',NULL,'2026-12-25 11:30:39.026290',NULL,0);
INSERT INTO "tokens" VALUES('0e7d9c29175040f2a9c3e8e8d3415b8b','link','login link','c92ea8c821751c8ad895fbc5d4e840e30b8ab7e4fc5e8d95c8d8a9e31d8348a1','admin',NULL,'2026-12-25 11:30:39.027387','2026-12-26 11:30:39.026955',0);
CREATE TABLE users (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, password_hash VARCHAR, disabled BOOLEAN DEFAULT 0 NOT NULL, custom_kernels BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES('admin','admin','admin','2026-12-25 11:30:39.015812',NULL,0,0);
INSERT INTO "users" VALUES('13b0f83f31c14b3abeeca61ec55443bd','member','member','2026-12-25 11:30:43.583004','$argon2id$v=19$m=65536,t=3,p=1$D6D3uTq86aSI8RnlJNX3lg$Qdc8cRFinCc159Q25WVDLTNccnWd1zcvvXmIBUFuJP4',0,0);
CREATE TABLE workers (
	id VARCHAR NOT NULL, 
	token_id VARCHAR NOT NULL, 
	registration JSON NOT NULL, 
	registered_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	worked_at DATETIME NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (id), 
	CONSTRAINT fk_workers_token_id FOREIGN KEY(token_id) REFERENCES tokens (id) ON DELETE CASCADE
);
CREATE INDEX ix_files_expires_at ON files (expires_at);
CREATE INDEX ix_jobs_state_number ON jobs (state, number);
CREATE INDEX ix_jobs_input_id ON jobs (input_id);
CREATE INDEX ix_jobs_output_id ON jobs (output_id);
CREATE INDEX ix_jobs_pinned_number ON jobs (pinned, number);
CREATE INDEX ix_jobs_accepted_branch ON jobs (accepted_branch);
CREATE INDEX ix_measurements_series_id_branch_at ON measurements (series_id, branch, at);
CREATE INDEX ix_shares_lane_turn ON shares (lane, turn);
CREATE INDEX ix_shares_state_engine_turn_id ON shares (state, engine, turn, id);
CREATE INDEX ix_files_owner_id ON files (owner_id);
COMMIT;
