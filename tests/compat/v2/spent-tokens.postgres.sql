CREATE TABLE public.pqveil_keys (
    key_id bytea NOT NULL,
    expires_at bigint NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    emptied boolean DEFAULT false NOT NULL
);
CREATE TABLE public.pqveil_records (
    key_id bytea NOT NULL,
    key bytea NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.pqveil_schema (
    version integer NOT NULL,
    id uuid
);
CREATE TABLE public.pqveil_spent (
    key_id bytea NOT NULL,
    nonce bytea NOT NULL,
    attempt bigint
);
INSERT INTO public.pqveil_keys VALUES ('\x5b720147b6918dfc19baa0d7767cab75b76e17998837d04af43f2f3463c5350f', 1577836800000, true, true);
INSERT INTO public.pqveil_keys VALUES ('\x01c3ce440c9b28f5becbe276dca63ff87eb3b7e054d918c2c4f03c8e1d5f4ac6', 9007199254740991, false, false);
INSERT INTO public.pqveil_keys VALUES ('\xebb3de8a3d9a40366132eb5deb5af44e4c96c11696f8fc34ea2c1d8bd8399171', 32472144000000, false, false);
INSERT INTO public.pqveil_keys VALUES ('\xfa64ea1e82e1206f828ab2a02917c7e92accb98e3b95881a1b4ad52b914b66e3', 1577836800000, false, false);
INSERT INTO public.pqveil_keys VALUES ('\xb550c1397de2f30aa810e39587695bc2409b76cc9d46395141a60da9fbaf513c', 9007199254740991, false, false);
INSERT INTO public.pqveil_keys VALUES ('\x1a6a8850859775012cc6a4d4537cabde58df623fb7ad4459e712f6e9d482ffa0', 3786998400000, false, false);
INSERT INTO public.pqveil_keys VALUES ('\xef396a99c8475bfcb275b0834f5c89cd1e235c78575e66cbceb4a7fdda8136cc', 3792009600000, false, false);
INSERT INTO public.pqveil_records VALUES ('\xb550c1397de2f30aa810e39587695bc2409b76cc9d46395141a60da9fbaf513c', '\xef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d', '\x010203');
INSERT INTO public.pqveil_records VALUES ('\xef396a99c8475bfcb275b0834f5c89cd1e235c78575e66cbceb4a7fdda8136cc', '\x22a23cf9029e69603f0b075ff0d3c89f70e97b5479ffa96154538a19d74b8ff2', '\x');
INSERT INTO public.pqveil_records VALUES ('\xef396a99c8475bfcb275b0834f5c89cd1e235c78575e66cbceb4a7fdda8136cc', '\xebdfb55580d90bbb39b279d6db2666547c8f97a89dda8515426b1f3617edb590', '\x');
INSERT INTO public.pqveil_records VALUES ('\x1a6a8850859775012cc6a4d4537cabde58df623fb7ad4459e712f6e9d482ffa0', '\x595cdef8b9883603f033750b0b5d7c467dc1daa5973f83611390ffee3e086eda', '\x0000000000000002');
INSERT INTO public.pqveil_schema VALUES (2, '764c42b2-0f13-44df-8456-a5cdda19c7c1');
INSERT INTO public.pqveil_spent VALUES ('\x01c3ce440c9b28f5becbe276dca63ff87eb3b7e054d918c2c4f03c8e1d5f4ac6', '\x6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b', 6674106309876080838);
INSERT INTO public.pqveil_spent VALUES ('\xebb3de8a3d9a40366132eb5deb5af44e4c96c11696f8fc34ea2c1d8bd8399171', '\xd4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35', -6279905816103246023);
INSERT INTO public.pqveil_spent VALUES ('\xfa64ea1e82e1206f828ab2a02917c7e92accb98e3b95881a1b4ad52b914b66e3', '\x4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce', 1167194098436868471);
ALTER TABLE ONLY public.pqveil_keys
    ADD CONSTRAINT pqveil_keys_pkey PRIMARY KEY (key_id);
ALTER TABLE ONLY public.pqveil_records
    ADD CONSTRAINT pqveil_records_pkey PRIMARY KEY (key_id, key);
ALTER TABLE ONLY public.pqveil_spent
    ADD CONSTRAINT pqveil_spent_pkey PRIMARY KEY (key_id, nonce);
CREATE INDEX pqveil_keys_to_empty ON public.pqveil_keys USING btree (key_id) WHERE (retired AND (NOT emptied));
CREATE INDEX pqveil_live_keys ON public.pqveil_keys USING btree (expires_at) WHERE (NOT retired);
